mod shop;

use shop::{Order, Rates};

fn settle(orders: &[Order], rates: &mut Rates) -> u64 {
    let mut total = 0;
    for order in orders {
        total += shop::price(order, rates);
        total += shop::label(order).len() as u64;
    }
    total += shop::distinct(orders);
    total += shop::checksum(orders);
    total
}

fn main() {
    let orders = shop::load(std::hint::black_box(1500));
    let mut rates = Rates::new();
    let mut total = 0;
    for _ in 0..10 {
        total += settle(std::hint::black_box(&orders), &mut rates);
    }
    println!("{total}");
}
