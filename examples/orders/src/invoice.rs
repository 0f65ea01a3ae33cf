use crate::order::Order;
use crate::pricing::PricedOrder;

#[hotpath::measure]
pub fn render_invoice(order: &Order, priced: &PricedOrder) -> String {
    let mut text = String::with_capacity(512);
    text += &format!("Invoice {:06} for {}\n", order.id, order.customer);
    for line in &priced.lines {
        let amount = format_money(line.cents);
        text += &format!("{:>3} x {} {amount:>10}\n", line.quantity, line.sku);
    }
    text += &format!("Tax   {:>19}\n", format_money(priced.tax));
    text += &format!("Total {:>19}\n", format_money(priced.total));
    let reference = payment_reference(order);
    text += &format!("Please pay by bank transfer within 30 days and quote {reference}.\n");
    text
}

#[hotpath::measure]
fn payment_reference(order: &Order) -> String {
    let account = order.customer.replace('-', "").to_uppercase();
    let check_digits = 98 - order.id % 97;
    format!(
        "payment reference RF{check_digits:02} {account} {:06}",
        order.id
    )
}

#[hotpath::measure]
fn format_money(cents: u64) -> String {
    format!("{}.{:02}", cents / 100, cents % 100)
}
