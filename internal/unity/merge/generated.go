package merge

import (
	"strconv"
	"strings"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// isGenerated is true of the values that the Editor, TextMeshPro or a networking package works out again.
// A name that a game's own script could have too, such as sceneId, counts only with further evidence.
func isGenerated(field string, n yaml.Node) bool {
	doc := n.Document()
	switch field {
	case "m_RootOrder", "serializedVersion", "m_ObjectHideFlags", "m_EditorClassIdentifier", "m_IndirectSpecularColor",
		"m_TargetAssemblyTypeName", "m_PrefabParentObject", "m_PrefabInternal", "m_IsPrefabParent", "m_IsPrefabAsset",
		"m_textInfo", "m_havePropertiesChanged", "m_isInputParsingRequired", "m_hasFontAssetChanged", "m_fontColor32",
		"m_firstOverflowCharacterIndex", "m_isTextTruncated", "m_isAlignmentEnumConverted",
		"GlobalObjectIdHash", "InScenePlacedSourceGlobalObjectIdHash",
		"_scenePathHash", "<AssetPathHash>k__BackingField", "_sceneNetworkObjects":
		return true
	case "timeCreated", "licenseType":
		return doc.Class == classOfMeta
	case "m_PrefabAsset":
		return doc.Body.Get(field) == n
	case "m_TypeName": // of a UnityEvent, before 2019.3
		return strings.Contains(n.Text(), "Event") && strings.Contains(n.Text(), "PublicKeyToken=")
	case "m_inputSource":
		return doc.Body.Get("m_fontAsset").Exists()
	case "<SceneId>k__BackingField", "<PrefabId>k__BackingField":
		return doc.Class == scene.ClassPrefabInstance || doc.Body.Get("_scenePathHash").Exists()
	case "sceneId", "m_SceneId", "m_AssetId", "_assetId":
		if isOverride(n) {
			n = overrideValue(n)
		}
		return doc.Body.Get("serverOnly", "m_ServerOnly").Exists() || doc.Class == scene.ClassPrefabInstance && isHash(n.Text())
	}
	return false
}

// classOfMeta is the class of a .meta file's one document.
const classOfMeta = 0

// isHash is true of a GUID, a number longer than people type, and what stands before either is worked out.
func isHash(text string) bool {
	const guidDigits, smallest = 32, 100_000_000
	number, _ := strconv.ParseUint(text, 10, 64)
	return text == "" || text == "0" || number >= smallest || len(text) == guidDigits
}
