package plan

import "math/bits"

// The loops over a batch. They are kept out of line, so that each has the registers to itself.

const placeMask = batchRoom - 1

func nonzero(word uint64) uint64 { return (word | -word) >> 63 }

// survivors lists the nodes that have candidates, and returns how many they are.
//
//go:noinline
func survivors(live *[batchRoom]uint16, masks *column, size int) int {
	n := uint64(0)
	for i, mask := range masks[:size] {
		live[n&placeMask] = uint16(i)
		n += nonzero(mask)
	}
	return int(n)
}

// spread lists the children of the first live nodes, enough for a batch. It writes them four
// at a time, wanted or not, as few nodes have more.
//
//go:noinline
func spread(origins *[batchRoom]uint32, masks *column, live []uint16) (rest []uint16, size int) {
	const guard = 1 << 63 // spares the test for no bits
	for i, place := range live {
		if size >= batchSize {
			return live[i:], size
		}
		mask, parent, at := masks[place&placeMask], uint32(place)<<6, size
		size += bits.OnesCount64(mask)
		for {
			out := (*[4]uint32)(origins[at:])
			out[0], mask = parent|uint32(bits.TrailingZeros64(mask|guard)), mask&(mask-1)
			out[1], mask = parent|uint32(bits.TrailingZeros64(mask|guard)), mask&(mask-1)
			out[2], mask = parent|uint32(bits.TrailingZeros64(mask|guard)), mask&(mask-1)
			out[3], mask = parent|uint32(bits.TrailingZeros64(mask|guard)), mask&(mask-1)
			at += 4
			if mask == 0 {
				break
			}
		}
	}
	return nil, size
}

// advance gives each child its parent's lanes, moved on by its choice.
//
//go:noinline
func advance(children, parents *column, origins []uint32, step uint64) {
	out, in := children[:len(origins)], parents[:]
	for i, origin := range origins {
		out[i] = in[origin>>6&placeMask] + uint64(origin&63)*step
	}
}

//go:noinline
func inherit(children, parents *column, origins []uint32) {
	out, in := children[:len(origins)], parents[:]
	for i, origin := range origins {
		out[i] = in[origin>>6&placeMask]
	}
}

// advanceLess is advance, and also gives each child its parent's free values less the one that it has chosen.
//
//go:noinline
func advanceLess(words, parentWords, pools, parentPools *column, origins []uint32, step uint64, takes *[64]uint64) {
	lanes, free := words[:len(origins)], pools[:len(origins)]
	lanesBefore, freeBefore, gone := parentWords[:], parentPools[:], takes[:]
	for i, origin := range origins {
		parent, choice := origin>>6&placeMask, origin&63
		lanes[i], free[i] = lanesBefore[parent]+uint64(choice)*step, freeBefore[parent]^gone[choice]
	}
}

// inheritLess gives each child its parent's free values, less the one that it has chosen.
//
//go:noinline
func inheritLess(children, parents *column, origins []uint32, takes *[64]uint64) {
	out, in, gone := children[:len(origins)], parents[:], takes[:]
	for i, origin := range origins {
		out[i] = in[origin>>6&placeMask] ^ gone[origin&63]
	}
}

// takeValue removes the value that a lane points at, and ends a node in which it has gone already.
//
//go:noinline
func takeValue(masks []uint64, pools, words *column, takes *[256]uint64, shift uint) {
	free, lanes, gone := pools[:len(masks)], words[:len(masks)], takes[:]
	for i, mask := range masks {
		taken := free[i] & gone[uint8(lanes[i]>>(shift&63))]
		if taken == 0 {
			mask = 0
		}
		free[i], masks[i] = free[i]^taken, mask
	}
}

// takeOrEmpty is takeValue where the next choice comes from the same pool. It ends a node by leaving it none.
//
//go:noinline
func takeOrEmpty(pools []uint64, words *column, takes *[256]uint64, shift uint) {
	lanes, gone := words[:len(pools)], takes[:]
	for i, free := range pools {
		taken := free & gone[uint8(lanes[i]>>(shift&63))]
		if taken == 0 {
			free = 0
		}
		pools[i] = free ^ taken
	}
}

// allowFree gives each node the allowed candidates that are free.
//
//go:noinline
func allowFree(masks []uint64, pools *column, allowed uint64, turn int) {
	for i, free := range pools[:len(masks)] {
		masks[i] = allowed & bits.RotateLeft64(free, turn)
	}
}

//go:noinline
func reverse(out []uint64, pools *column) {
	for i, free := range pools[:len(out)] {
		out[i] = bits.Reverse64(free)
	}
}

//go:noinline
func keepListed(masks []uint64, words *column, table *[256]uint64, shift uint) {
	leaves := table[:]
	for i, word := range words[:len(masks)] {
		masks[i] &= leaves[uint8(word>>(shift&63))]
	}
}

// keepRising keeps the candidates for which a value that rises with them is free. The table removes the
// bits that come round.
//
//go:noinline
func keepRising(masks []uint64, pools, words *column, table *[256]uint64, shift uint, turn int) {
	free, leaves := pools[:len(masks)], table[:]
	for i, word := range words[:len(masks)] {
		lane := uint8(word >> (shift & 63))
		masks[i] &= bits.RotateLeft64(free[i], -int(lane)-turn) & leaves[lane]
	}
}

//go:noinline
func keepFalling(masks []uint64, reversed, words *column, table *[256]uint64, shift uint, turn int) {
	free, leaves := reversed[:len(masks)], table[:]
	for i, word := range words[:len(masks)] {
		lane := uint8(word >> (shift & 63))
		masks[i] &= bits.RotateLeft64(free[i], int(lane)+turn) & leaves[lane]
	}
}

// keepPaired ends the nodes in which no two free values add up to a lane.
//
//go:noinline
func keepPaired(masks []uint64, pools, reversed, words *column, table *[256]uint64, shift uint, turn int) {
	free, back, leaves := pools[:len(masks)], reversed[:len(masks)], table[:]
	for i, word := range words[:len(masks)] {
		lane, mask := uint8(word>>(shift&63)), masks[i]
		if bits.RotateLeft64(back[i], int(lane)+turn)&leaves[lane]&free[i] == 0 {
			mask = 0
		}
		masks[i] = mask
	}
}
