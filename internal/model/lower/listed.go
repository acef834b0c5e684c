package lower

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/value"
)

// MaxListed bounds a domain whose values are not whole numbers, truths or the symbols of one enum.
const MaxListed = maxCases

// listed is an unknown whose variable is the place of its value in a table.
type listed struct {
	place  *core.Node
	table  []value.Value // nil for a selection
	handle int64         // of the pending value that it is
	parts  value.Value   // its row and its column, if it is a place in a grid
}

// NewListed adds an unknown that takes any of some constants, which are ascending.
func (l *Lowerer) NewListed(table []value.Value, hidden bool) value.Value {
	u := &listed{place: l.NewVar(intset.Between(0, int64(len(table)-1)), hidden), table: table}
	l.Mentioned = append(l.Mentioned, false)
	v := l.fromTable(u.place, table)
	switch {
	case allOfKind(table, value.Set):
		v = l.setFromTable(u)
	case allOfKind(table, value.Number):
		v = l.merged(v)
	default:
		u.parts = l.partsOfPlace(u)
	}
	t := l.terms.of(v)
	t.listed = u
	v = l.pend(t)
	u.handle, l.Mentioned[u.place.Index] = v.Ordinal(), false
	return v
}

// partsOfPlace returns an unknown as a pair of numbers, if its values are most of the places of some grid.
func (l *Lowerer) partsOfPlace(u *listed) (none value.Value) {
	const few = 4
	var axes [2][]*core.Node
	for _, place := range u.table {
		if place.Kind() != value.List || place.Width() != 2 || place.Keys() != nil {
			return none
		}
		for i := range axes {
			n, small := place.Slot(int64(i)).Int64()
			if !small || place.Slot(int64(i)).Kind() != value.Number || n < -MaxListed || n > MaxListed {
				return none
			}
			axes[i] = append(axes[i], l.Int(n))
		}
	}
	row, column := l.Element(u.place, axes[0]), l.Element(u.place, axes[1])
	if len(u.table) <= few || row.Values().Size()*column.Values().Size() > 2*int64(len(u.table)) {
		return none
	}
	return value.NewList([]value.Value{l.whole(row, l.yes), l.whole(column, l.yes)})
}

// inParts returns a place as its row and column, and any other value as it is.
// As a choice among all the places, one that is read from an array of them would take the square of that.
func (l *Lowerer) inParts(v value.Value) value.Value {
	if u := l.listedAs(v); u != nil && u.parts.Kind() == value.List {
		l.Mentioned[u.place.Index] = true
		return u.parts
	}
	return v
}

func allOfKind(values []value.Value, kind value.Kind) bool {
	return !slices.ContainsFunc(values, func(v value.Value) bool { return v.Kind() != kind })
}

func (l *Lowerer) listedAs(v value.Value) *listed {
	if v.Kind() != value.Pending || l.terms.at(v).full == nil {
		return nil
	}
	if u := l.terms.at(v).full.listed; u != nil && u.handle == v.Ordinal() {
		return u
	}
	return nil
}

func (l *Lowerer) fromTable(place *core.Node, table []value.Value) value.Value {
	return l.byValue(place, func(i int64) value.Value {
		if i < 0 || i >= int64(len(table)) {
			return l.nothing
		}
		return table[i]
	})
}

// merged returns a choice as one value, if its options are alike.
func (l *Lowerer) merged(v value.Value) value.Value {
	return l.distribute([]value.Value{v}, func(args []value.Value) value.Value { return args[0] })
}

// setFromTable has an item for each value that is in any of the sets. Those are far fewer than the sets.
func (l *Lowerer) setFromTable(u *listed) value.Value {
	var members []value.Value
	within := map[string]intset.Set{}
	for i, s := range u.table {
		l.Spend(int(s.Size()))
		for _, member := range s.Items() {
			key := member.Key()
			if within[key] == nil {
				members = append(members, member)
			}
			within[key] = within[key].Extend(int64(i), int64(i))
		}
	}
	var items []guarded
	for _, member := range value.NewSet(members).Items() {
		items = append(items, guarded{l.In(u.place, within[member.Key()]), member})
	}
	return l.pend(term{sort: set, items: items, def: l.yes})
}

// listsFromTable returns a listed set as the ascending list of its members.
func (l *Lowerer) listsFromTable(u *listed) value.Value {
	lists := make([]value.Value, len(u.table))
	for i, s := range u.table {
		lists[i] = value.NewList(s.Items())
	}
	return l.merged(l.fromTable(u.place, lists))
}
