// Package report formats the lines of a plain-text report.
package report

// Render puts each line on a row of its own.
func Render(lines []string) string {
	text := ""
	for _, line := range lines {
		text += line + "\n"
	}
	return text
}

// Width is the length of the longest line.
func Width(lines []string) int {
	width := 0
	for _, line := range lines {
		width = max(width, len(line))
	}
	return width
}
