pub struct Order {
    pub id: u32,
    pub customer: String,
    pub lines: Vec<Line>,
}

#[derive(Clone)]
pub struct Line {
    pub sku: String,
    pub quantity: u32,
}

#[hotpath::measure]
pub fn parse_order(record: &str) -> Result<Order, String> {
    let mut fields = record.split(',');
    let id = fields.next().and_then(|id| id.parse().ok());
    Ok(Order {
        id: id.ok_or("the order has no id")?,
        customer: fields.next().ok_or("the order has no customer")?.into(),
        lines: fields.map(parse_line).collect::<Result<_, _>>()?,
    })
}

#[hotpath::measure]
fn parse_line(field: &str) -> Result<Line, String> {
    let (sku, quantity) = field.split_once(':').ok_or("a line has no quantity")?;
    Ok(Line {
        sku: sku.into(),
        quantity: quantity.parse().map_err(|_| "a quantity is no number")?,
    })
}

#[hotpath::measure]
pub fn validate_order(order: &Order) -> Result<(), String> {
    if order.lines.is_empty() || order.lines.iter().any(|line| line.quantity == 0) {
        return Err(format!("order {} asks for nothing", order.id));
    }
    Ok(())
}
