package preset

import "fmt"

// The structure and the values are those of uGUI's DefaultControls and TextMeshPro's TMP_DefaultControls.

// Members of a RectTransform's values.
const (
	stretch   = `"m_AnchorMin": [0, 0], "m_AnchorMax": [1, 1]`
	fill      = stretch + `, "m_SizeDelta": [0, 0]`
	thick     = `"m_SizeDelta": [160, 30]`
	thin      = `"m_SizeDelta": [160, 20]`
	smallIcon = `"m_SizeDelta": [20, 20]`
)

// FillParent is the values of a RectTransform that covers its parent.
const FillParent = "{" + fill + "}"

// inset stretches a RectTransform over its parent, but for a margin on each side.
func inset(left, bottom, right, top float64) string {
	return fmt.Sprintf(`%s, "m_AnchoredPosition": [%g, %g], "m_SizeDelta": [%g, %g]`, stretch, (left-right)/2, (bottom-top)/2, 0-left-right, 0-bottom-top) // and never -0
}

func rect(name, members string, components ...Component) Object {
	return Object{Name: name, IsRect: true, Transform: "{" + members + "}", Components: components}
}

func ui(class, members string) Component { return component("UI."+class, "{"+members+"}") }

func simple(sprite string) Component { return ui("Image", `"m_Sprite": "built-in `+sprite+`"`) }

func sliced(sprite string) Component {
	return ui("Image", `"m_Sprite": "built-in `+sprite+`", "m_Type": "Sliced"`)
}

func panelImage() Component {
	return ui("Image", `"m_Sprite": "built-in Background", "m_Type": "Sliced", "m_Color": [1, 1, 1, 0.392]`)
}

func control(build func(Project) Object) func(Project) Object {
	return func(p Project) Object {
		o := build(p)
		o.Role = Control
		return o
	}
}

// NewCanvas is drawn over the screen.
func NewCanvas(Project) Object {
	o := rect("Canvas", "", component("Canvas", `{"m_RenderMode": "ScreenSpaceOverlay"}`), ui("CanvasScaler", ""), ui("GraphicRaycaster", ""))
	o.Role = Canvas
	return o
}

// NewEventSystem gives the Input System's module no actions, so that it takes the default ones of whichever version the project has.
func NewEventSystem(p Project) Object {
	module := "EventSystems.StandaloneInputModule"
	if p.InputSystem {
		module = "InputSystem.UI.InputSystemUIInputModule"
	}
	return Object{Name: "EventSystem", Role: EventSystem, Components: []Component{component("EventSystems.EventSystem", ""), component(module, "")}}
}

func panel(Project) Object      { return rect("Panel", fill, panelImage()) }
func plainImage(Project) Object { return rect("Image", "", ui("Image", "")) }
func rawImage(Project) Object   { return rect("RawImage", "", ui("RawImage", "")) }

func slider(Project) Object {
	const band = `"m_AnchorMin": [0, 0.25], "m_AnchorMax": [1, 0.75]`
	const atZero = `"m_AnchorMin": [0, 0], "m_AnchorMax": [0, 1]`
	return rect("Slider", thin, ui("Slider",
		`"m_TargetGraphic": "./Handle Slide Area/Handle", "m_FillRect": "./Fill Area/Fill", "m_HandleRect": "./Handle Slide Area/Handle"`)).with(
		rect("Background", band+`, "m_SizeDelta": [0, 0]`, sliced("Background")),
		rect("Fill Area", band+`, "m_AnchoredPosition": [-5, 0], "m_SizeDelta": [-20, 0]`).with(
			rect("Fill", atZero+`, "m_SizeDelta": [10, 0]`, sliced("UISprite"))),
		rect("Handle Slide Area", inset(10, 0, 10, 0)).with(
			rect("Handle", atZero+`, "m_SizeDelta": [20, 0]`, simple("Knob"))))
}

func scrollbar(name, members, direction, handleAnchorMax string) Object {
	return rect(name, members, sliced("Background"), ui("Scrollbar",
		`"m_TargetGraphic": "./Sliding Area/Handle", "m_HandleRect": "./Sliding Area/Handle", "m_Direction": "`+direction+`"`)).with(
		rect("Sliding Area", inset(10, 10, 10, 10)).with(
			rect("Handle", smallIcon+`, "m_AnchorMin": [0, 0], "m_AnchorMax": `+handleAnchorMax, sliced("UISprite"))))
}

func horizontalScrollbar(name, members string) Object {
	return scrollbar(name, members, "LeftToRight", "[0.2, 1]")
}

func scrollbarOnTheRight(name string) Object {
	return scrollbar(name, `"m_AnchorMin": [1, 0], "m_AnchorMax": [1, 1], "m_Pivot": [1, 1], "m_SizeDelta": [20, 0]`, "BottomToTop", "[1, 0.2]")
}

func plainScrollbar(Project) Object { return horizontalScrollbar("Scrollbar", thin) }

func viewport(members string) Object {
	return rect("Viewport", members+`, "m_Pivot": [0, 1]`, sliced("UIMask"), ui("Mask", `"m_ShowMaskGraphic": false`))
}

// scrollsVertically is members of a ScrollRect's values.
const scrollsVertically = `"m_Content": "./Viewport/Content", "m_Viewport": "./Viewport",
	"m_VerticalScrollbarVisibility": "AutoHideAndExpandViewport", "m_VerticalScrollbarSpacing": -3`

func scrollView(Project) Object {
	return rect("Scroll View", `"m_SizeDelta": [200, 200]`, panelImage(), ui("ScrollRect", scrollsVertically+`,
		"m_VerticalScrollbar": "./Scrollbar Vertical", "m_HorizontalScrollbar": "./Scrollbar Horizontal",
		"m_HorizontalScrollbarVisibility": "AutoHideAndExpandViewport", "m_HorizontalScrollbarSpacing": -3`)).with(
		viewport(fill).with(
			rect("Content", `"m_AnchorMin": [0, 1], "m_AnchorMax": [1, 1], "m_Pivot": [0, 1], "m_SizeDelta": [0, 300]`)),
		horizontalScrollbar("Scrollbar Horizontal", `"m_AnchorMin": [0, 0], "m_AnchorMax": [1, 0], "m_Pivot": [0, 0], "m_SizeDelta": [0, 20]`),
		scrollbarOnTheRight("Scrollbar Vertical"))
}
