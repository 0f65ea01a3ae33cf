//! Prices a day's orders, writes their invoices and archives them.

mod archive;
mod catalog;
mod invoice;
mod order;
mod pricing;
mod sample;
#[cfg(feature = "service")]
mod service;
mod stock;

use archive::Archive;
use catalog::Catalog;
use stock::Stock;

const ORDERS_PER_DAY: u32 = 2_000;
const ORDERS_PER_PRICE_CHANGE: u32 = 100;

#[hotpath::main(percentiles = [50, 95, 99])]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let catalog = Catalog::load();
    let stock = Stock::new();
    let archive = Archive::open()?;

    for id in 1..=ORDERS_PER_DAY {
        if id % ORDERS_PER_PRICE_CHANGE == 0 {
            catalog.raise_price(&sample::sku(id), 5);
        }
        let order = order::parse_order(&sample::order_record(id))?;
        order::validate_order(&order)?;
        stock.reserve(&order)?;
        let priced = pricing::price_order(&order, &catalog)?;
        archive.submit(invoice::render_invoice(&order, &priced))?;
    }
    println!("Archived {} invoices.", archive.close()?);

    #[cfg(feature = "service")]
    service::exercise()?;

    Ok(())
}
