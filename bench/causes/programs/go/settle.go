package shop

func Settle(orders []Order) int {
	total := 0
	for i := range orders {
		total += price(&orders[i])
		total += len(label(&orders[i]))
	}
	total += distinct(orders)
	total += checksum(orders)
	return total
}
