package model

import (
	"encoding/binary"
	"encoding/hex"
	"iter"
	"math"
)

// CollisionMatrixKey is the field of the 3D and the 2D physics settings that holds a CollisionMatrix.
const CollisionMatrixKey = "m_LayerCollisionMatrix"

// CollisionMatrix has for each layer the mask of those that it collides with.
type CollisionMatrix [LayerCount]uint32

// AllCollide is the matrix of a new project.
func AllCollide() (m CollisionMatrix) {
	for layer := range m {
		m[layer] = math.MaxUint32
	}
	return m
}

// ParseCollisionMatrix reads the hexadecimal digits that Unity saves.
func ParseCollisionMatrix(digits string) (m CollisionMatrix, ok bool) {
	packed, err := hex.DecodeString(digits)
	if err != nil || len(packed) != binary.Size(m) {
		return m, false
	}
	_, err = binary.Decode(packed, binary.LittleEndian, &m)
	return m, err == nil
}

// String is the matrix as Unity saves it.
func (m *CollisionMatrix) String() string {
	packed, _ := binary.Append(nil, binary.LittleEndian, m) // its size is fixed
	return hex.EncodeToString(packed)
}

// Collides reports whether two layers do.
func (m *CollisionMatrix) Collides(a, b int) bool { return m[a]>>b&1 == 1 }

// Set changes both rows, since Unity saves each pair twice.
func (m *CollisionMatrix) Set(a, b int, collides bool) {
	m[a] &^= 1 << b
	m[b] &^= 1 << a
	if collides {
		m[a] |= 1 << b
		m[b] |= 1 << a
	}
}

// LayerPairs yields each pair of layers once, a layer with itself too.
func LayerPairs() iter.Seq2[int, int] {
	return func(yield func(a, b int) bool) {
		for a := range LayerCount {
			for b := a; b < LayerCount; b++ {
				if !yield(a, b) {
					return
				}
			}
		}
	}
}
