package core

import (
	"iter"
	"slices"
	"sort"
)

// Range is the whole numbers from Lo to Hi.
type Range struct{ Lo, Hi int64 }

// Domain is a set of whole numbers: ascending ranges with gaps between them.
// Its values lie within ±Small.
type Domain []Range

// Between returns the domain lo..hi.
func Between(lo, hi int64) Domain {
	if lo, hi = max(lo, -Small), min(hi, Small); lo > hi {
		return nil
	}
	return Domain{{lo, hi}}
}

// DomainOf returns the domain with the given values.
func DomainOf(values ...int64) Domain {
	var d Domain
	for _, v := range slices.Compact(slices.Sorted(slices.Values(values))) {
		d = d.Extend(v, v)
	}
	return d
}

// Extend appends lo..hi, which lies above all of d. It may change d.
func (d Domain) Extend(lo, hi int64) Domain {
	if n := len(d); n > 0 && d[n-1].Hi+1 == lo {
		d[n-1].Hi = hi
		return d
	}
	return append(d, Range{lo, hi})
}

// Min returns the least value of a domain that is not empty.
func (d Domain) Min() int64 { return d[0].Lo }

// Max returns the greatest value of a domain that is not empty.
func (d Domain) Max() int64 { return d[len(d)-1].Hi }

// Size returns the number of values.
func (d Domain) Size() int64 {
	n := int64(0)
	for _, r := range d {
		n += r.Hi - r.Lo + 1
	}
	return n
}

// Single returns the value of a domain that has just one.
func (d Domain) Single() (int64, bool) {
	if len(d) == 1 && d[0].Lo == d[0].Hi {
		return d[0].Lo, true
	}
	return 0, false
}

// reaching returns the index of the first range that ends at or above v.
func (d Domain) reaching(v int64) int {
	if len(d) == 1 && v <= d[0].Hi {
		return 0
	}
	return sort.Search(len(d), func(i int) bool { return d[i].Hi >= v })
}

// Has reports whether v is in d.
func (d Domain) Has(v int64) bool {
	i := d.reaching(v)
	return i < len(d) && d[i].Lo <= v
}

// Covers reports whether all of lo..hi is in d.
func (d Domain) Covers(lo, hi int64) bool {
	i := d.reaching(lo)
	return i < len(d) && d[i].Lo <= lo && hi <= d[i].Hi
}

// Next returns the least value from v up, or a number above Small.
func (d Domain) Next(v int64) int64 {
	if i := d.reaching(v); i < len(d) {
		return max(v, d[i].Lo)
	}
	return Small + 1
}

// Previous returns the greatest value from v down, or a number below -Small.
func (d Domain) Previous(v int64) int64 {
	i := d.reaching(v)
	switch {
	case i < len(d) && d[i].Lo <= v:
		return v
	case i > 0:
		return d[i-1].Hi
	}
	return -Small - 1
}

// At returns the i-th value, from 0.
func (d Domain) At(i int64) int64 {
	for _, r := range d {
		if i <= r.Hi-r.Lo {
			return r.Lo + i
		}
		i -= r.Hi - r.Lo + 1
	}
	return d.Max()
}

// Values goes through d in ascending order.
func (d Domain) Values() iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for _, r := range d {
			for v := r.Lo; v <= r.Hi; v++ {
				if !yield(v) {
					return
				}
			}
		}
	}
}

// Intersect returns the values in both domains.
func (d Domain) Intersect(e Domain) Domain {
	var both Domain
	if len(d) == 0 || len(e) == 0 {
		return nil
	}
	for d, e = d[d.reaching(e.Min()):], e[e.reaching(d.Min()):]; len(d) > 0 && len(e) > 0; {
		if lo, hi := max(d[0].Lo, e[0].Lo), min(d[0].Hi, e[0].Hi); lo <= hi {
			both = append(both, Range{lo, hi})
		}
		if d[0].Hi < e[0].Hi {
			d = d[1:]
		} else {
			e = e[1:]
		}
	}
	return both
}

// Complement returns the numbers within ±Small that are not in d.
func (d Domain) Complement() Domain {
	var gaps Domain
	next := int64(-Small)
	for _, r := range d {
		gaps, next = append(gaps, Between(next, r.Lo-1)...), r.Hi+1
	}
	return append(gaps, Between(next, Small)...)
}

// Without returns the values of d that are not in e.
func (d Domain) Without(e Domain) Domain { return d.Intersect(e.Complement()) }

// Union returns the values in either domain.
func (d Domain) Union(e Domain) Domain {
	if slices.Equal(d, e) {
		return d
	}
	return d.Complement().Without(e).Complement()
}
