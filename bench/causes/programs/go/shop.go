package shop

import (
	"strconv"
)

const rounds = 1

type Order struct {
	ID     int
	Region int
	Cents  []int
}

var rates = map[int]int{}

func Load(count int) []Order {
	orders := make([]Order, count)
	for i := range orders {
		orders[i] = Order{ID: i * 7 % 1201, Region: i % 16, Cents: make([]int, 48)}
		for j := range orders[i].Cents {
			orders[i].Cents[j] = i * j % 997
		}
	}
	return orders
}

func computeRate(region int) int {
	rate := region
	for i := 0; i < 150; i++ {
		rate = (rate*31 + i) % 1009
	}
	return rate
}

func taxRate(region int) int {
	if rate, ok := rates[region]; ok {
		return rate
	}
	rate := computeRate(region)
	rates[region] = rate
	return rate
}

func price(order *Order) int {
	sum := 0
	cents := order.Cents
	for _, amount := range cents {
		sum += amount % 251
	}
	return sum * taxRate(order.Region)
}

func label(order *Order) string {
	prefix := "order-"
	return prefix + strconv.Itoa(order.ID)
}

func distinct(orders []Order) int {
	seen := map[int]bool{}
	for _, order := range orders {
		if !seen[order.ID] {
			seen[order.ID] = true
		}
	}
	return len(seen)
}

func checksum(orders []Order) int {
	hash := 17
	for round := 0; round < rounds; round++ {
		for _, order := range orders {
			for _, amount := range order.Cents {
				hash = (hash*31 + amount) % 1000003
			}
		}
	}
	return hash
}
