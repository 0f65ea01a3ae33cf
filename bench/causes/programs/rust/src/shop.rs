use std::collections::{BTreeMap, BTreeSet};

pub type Rates = BTreeMap<u64, u64>;

#[derive(Clone, Debug)]
pub struct Order {
    pub id: u64,
    pub region: u64,
    pub cents: Vec<u64>,
}

pub fn load(count: u64) -> Vec<Order> {
    (0..count)
        .map(|i| Order {
            id: i * 7 % 1201,
            region: i % 16,
            cents: (0..48).map(|j| i * j % 997).collect(),
        })
        .collect()
}

fn compute_rate(region: u64) -> u64 {
    (0..150).fold(region, |rate, i| (rate * 31 + i) % 1009)
}

fn tax_rate(region: u64, rates: &mut Rates) -> u64 {
    if let Some(rate) = rates.get(&region) {
        return *rate;
    }
    let rate = compute_rate(region);
    rates.insert(region, rate);
    rate
}

pub fn price(order: &Order, rates: &mut Rates) -> u64 {
    let mut sum = 0;
    let cents = &order.cents;
    for amount in cents.iter() {
        sum += amount % 251;
    }
    sum * tax_rate(order.region, rates)
}

pub fn label(order: &Order) -> String {
    let prefix = "order-";
    prefix.to_string() + &order.id.to_string()
}

pub fn distinct(orders: &[Order]) -> u64 {
    let mut seen = BTreeSet::new();
    for order in orders {
        if !seen.contains(&order.id) {
            seen.insert(order.id);
        }
    }
    seen.len() as u64
}

pub fn checksum(orders: &[Order]) -> u64 {
    let mut hash = 17;
    for order in orders {
        for amount in &order.cents {
            hash = (hash * 31 + amount) % 1_000_003;
        }
    }
    hash
}
