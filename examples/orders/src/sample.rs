//! Input that is the same on every run, so that allocations are too.

pub const PRODUCTS: u32 = 40;

pub fn sku(number: u32) -> String {
    format!("SKU-{:04}", number % PRODUCTS)
}

/// An order as it arrives: `id,customer,sku:quantity,...`.
#[hotpath::measure]
pub fn order_record(id: u32) -> String {
    let mut record = format!("{id},customer-{:03}", id % 250);
    for line in 0..3 + id % 6 {
        record += &format!(",{}:{}", sku(id + line * 7), 1 + (id + line) % 12);
    }
    record
}
