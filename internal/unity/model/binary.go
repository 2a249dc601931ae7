package model

import "encoding/binary"

// BinaryGUIDs returns the GUIDs of the files that a binary asset refers to, and perhaps some that no asset has.
// They stand in a table at the end of its metadata, each as an empty string, 16 bytes, and a type below 4.
func (f *File) BinaryGUIDs() map[GUID]bool {
	const (
		versionAt, largeFiles, largeSizeAt = 8, 22, 20 // from that version on, the header is longer
		headerSize, idSize, typeSize       = 48, 16, 4
		digits                             = "0123456789abcdef"
	)
	guids, data := map[GUID]bool{}, f.Data
	if len(data) < headerSize {
		return guids
	}
	size := binary.BigEndian.Uint32(data)
	if binary.BigEndian.Uint32(data[versionAt:]) >= largeFiles {
		size = binary.BigEndian.Uint32(data[largeSizeAt:])
	}
	data = data[:min(int64(len(data)), headerSize+int64(size))]
	for at := 1; at+idSize+typeSize <= len(data); at++ {
		if data[at-1] != 0 || binary.LittleEndian.Uint32(data[at+idSize:]) > 3 {
			continue
		}
		var guid GUID
		for i, b := range data[at : at+idSize] { // the low half of each byte comes first
			guid[2*i], guid[2*i+1] = digits[b&15], digits[b>>4]
		}
		guids[guid] = true
	}
	return guids
}
