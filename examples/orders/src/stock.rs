use std::collections::BTreeMap;

use hotpath::wrap::std::sync::Mutex;

use crate::order::Order;
use crate::sample;

pub struct Stock {
    units_by_sku: Mutex<BTreeMap<String, u32>>,
}

#[hotpath::measure_all]
impl Stock {
    pub fn new() -> Self {
        let units: BTreeMap<_, _> = (0..sample::PRODUCTS)
            .map(|number| (sample::sku(number), 10_000))
            .collect();
        Self {
            units_by_sku: hotpath::mutex!(std::sync::Mutex::new(units), label = "stock"),
        }
    }

    pub fn reserve(&self, order: &Order) -> Result<(), String> {
        let mut units_by_sku = self.units_by_sku.lock().unwrap();
        for line in &order.lines {
            match units_by_sku.get_mut(&line.sku) {
                Some(units) if *units >= line.quantity => *units -= line.quantity,
                _ => return Err(format!("{} is out of stock", line.sku)),
            }
        }
        Ok(())
    }
}
