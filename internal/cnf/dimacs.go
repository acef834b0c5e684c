package cnf

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
)

// WriteDIMACS writes the clauses of a formula that was encoded with every variable.
// Comments give the literals of the first variables, for which describe gives a name
// and a way to write a value.
func (f *Formula) WriteDIMACS(w io.Writer, declared int, describe func(variable int) (name string, value func(int64) string)) error {
	out := bufio.NewWriter(w)
	for x, n := range f.vars[:declared] {
		name, value := describe(x)
		role := "find"
		if f.problem.Vars[x].Hidden {
			role = "helper"
		}
		for i, v := range n.values {
			fmt.Fprintf(out, "c %s %d %s = %s\n", role, n.exactly[i], name, value(v))
		}
		if n.values == nil {
			fmt.Fprintf(out, "c %s-base %v %s\n", role, n.offset, name)
			for i, b := range n.bits {
				fmt.Fprintf(out, "c %s-bit %d %s += %v\n", role, b, name, twoTo(i))
			}
		}
	}
	fmt.Fprintf(out, "p cnf %d %d\n", f.circuit.vars, f.clauses)
	for _, l := range f.lits {
		end := byte(' ')
		if l == 0 {
			end = '\n'
		}
		if _, err := out.Write(append(strconv.AppendInt(out.AvailableBuffer(), int64(l), 10), end)); err != nil {
			return err
		}
	}
	return out.Flush()
}
