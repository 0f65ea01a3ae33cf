use crate::catalog::Catalog;
use crate::order::Order;

pub struct PricedOrder {
    pub lines: Vec<PricedLine>,
    pub tax: u64,
    pub total: u64,
}

pub struct PricedLine {
    pub sku: String,
    pub quantity: u32,
    pub cents: u64,
}

#[hotpath::measure]
pub fn price_order(order: &Order, catalog: &Catalog) -> Result<PricedOrder, String> {
    let mut lines = Vec::with_capacity(order.lines.len());
    for line in order.lines.clone() {
        let unit_price = catalog.unit_price(&line.sku).ok_or("unknown product")?;
        let gross = unit_price * u64::from(line.quantity);
        lines.push(PricedLine {
            sku: line.sku.clone(),
            quantity: line.quantity,
            cents: gross - volume_discount(gross, line.quantity),
        });
    }
    let net = lines.iter().map(|line| line.cents).sum();
    let tax = sales_tax(net);
    let total = net + tax;
    Ok(PricedOrder { lines, tax, total })
}

#[hotpath::measure]
fn volume_discount(cents: u64, quantity: u32) -> u64 {
    match quantity {
        0..=4 => 0,
        5..=9 => cents / 20,
        _ => cents / 10,
    }
}

#[hotpath::measure]
fn sales_tax(cents: u64) -> u64 {
    cents * 19 / 100
}
