package main

import "fmt"

func main() {
	var a, b int
	fmt.Scan(&a, &b)
	if a < 0 { panic("negative") } // crash
	fmt.Println(a + b)
}
