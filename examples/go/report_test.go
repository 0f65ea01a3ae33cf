package report

import (
	"slices"
	"testing"
)

func lines(count int) []string {
	return slices.Repeat([]string{"2 x coffee beans, 500 g"}, count)
}

func BenchmarkRender(b *testing.B) {
	b.Run("one line", func(b *testing.B) {
		input := lines(1)
		for b.Loop() {
			Render(input)
		}
	})
	b.Run("500 lines", func(b *testing.B) {
		input := lines(500)
		for b.Loop() {
			Render(input)
		}
	})
}

func BenchmarkWidth(b *testing.B) {
	input := lines(500)
	for b.Loop() {
		Width(input)
	}
}
