use std::collections::BTreeMap;

use hotpath::wrap::std::sync::RwLock;

use crate::sample;

pub struct Catalog {
    cents_by_sku: RwLock<BTreeMap<String, u64>>,
}

#[hotpath::measure_all]
impl Catalog {
    pub fn load() -> Self {
        let prices: BTreeMap<_, _> = (0..sample::PRODUCTS)
            .map(|number| (sample::sku(number), 499 + u64::from(number) * 125))
            .collect();
        Self {
            cents_by_sku: hotpath::rw_lock!(std::sync::RwLock::new(prices), label = "prices"),
        }
    }

    pub fn unit_price(&self, sku: &str) -> Option<u64> {
        self.cents_by_sku.read().unwrap().get(sku).copied()
    }

    pub fn raise_price(&self, sku: &str, cents: u64) {
        if let Some(price) = self.cents_by_sku.write().unwrap().get_mut(sku) {
            *price += cents;
        }
    }
}
