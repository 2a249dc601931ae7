// Package meta keeps .meta files with their assets, as the Editor would, when
// files are created, moved and deleted without it.
package meta

import (
	"crypto/rand"
	"fmt"
)

const folderImporter = "folderAsset: yes\n" +
	"DefaultImporter:\n" +
	"  externalObjects: {}\n" +
	"  userData: \n" +
	"  assetBundleName: \n" +
	"  assetBundleVariant: \n"

// New returns a .meta file with a random GUID. A file's names no importer:
// Unity picks that by the extension.
func New(isDir bool) []byte {
	var guid [16]byte
	_, _ = rand.Read(guid[:]) // it never fails
	data := fmt.Appendf(nil, "fileFormatVersion: 2\nguid: %x\n", guid)
	if isDir {
		data = append(data, folderImporter...)
	}
	return data
}
