package shop

import "testing"

func BenchmarkSettle(b *testing.B) {
	orders := Load(1500)
	for i := 0; i < b.N; i++ {
		Settle(orders)
	}
}
