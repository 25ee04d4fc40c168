// Command flow enters and leaves functions in each way that Go's runtime can, and prints what it works out.
package main

import (
	"fmt"
	"runtime"
	"time"
)

func main() {
	fmt.Println(nested(50), tangled(7), tangled(8), deep(20_000), exchange(), recovered(nil), recovered([]int{4, 5}), leftEarly())
}

//go:noinline
func nested(n int) (sum int) {
	for i := range n {
		for j := range i {
			switch {
			case j%7 == 3:
				continue
			case i*j > 1500:
				return sum
			}
			sum += i ^ j
		}
	}
	return -sum
}

// tangled has a loop with two ways in.
//
//go:noinline
func tangled(n int) (steps int) {
	if n%2 == 0 {
		goto halve
	}
triple:
	n, steps = 3*n+1, steps+100
halve:
	if n, steps = n/2, steps+1; n == 1 {
		return steps
	} else if n%2 == 1 {
		goto triple
	}
	goto halve
}

// deep makes the stack grow, and so resumes each caller in its loop.
func deep(n int) (sum int) {
	for i := 0; i < 3 && n > 0; i++ {
		if sum += i; i == 1 {
			sum += deep(n - 1)
		}
	}
	return sum
}

func exchange() (sum int) {
	numbers := make(chan int)
	go func() {
		defer close(numbers)
		for i := range 100 {
			if numbers <- nested(i); i%40 == 0 {
				runtime.GC()
				time.Sleep(time.Millisecond)
			}
		}
	}()
	for n := range numbers {
		sum += n
	}
	return sum
}

func recovered(values []int) (said []any) {
	for i := range 2 {
		defer func() { said = append(said, i, recover()) }()
	}
	return []any{values[1]}
}

func leftEarly() string {
	done := make(chan string)
	go func() {
		defer func() { done <- "left" }()
		runtime.Goexit()
	}()
	return <-done
}
