package edit

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/schema"
)

// messages are the methods that Unity calls by name on a MonoBehaviour, a ScriptableObject, an Editor or an EditorWindow.
const messages = `Awake Start Update FixedUpdate LateUpdate Reset OnEnable OnDisable OnDestroy OnValidate OnGUI
	OnAnimatorIK OnAnimatorMove OnDidApplyAnimationProperties OnApplicationFocus OnApplicationPause OnApplicationQuit OnAudioFilterRead
	OnBecameInvisible OnBecameVisible OnPostRender OnPreCull OnPreRender OnRenderImage OnRenderObject OnWillRenderObject
	OnCollisionEnter OnCollisionExit OnCollisionStay OnCollisionEnter2D OnCollisionExit2D OnCollisionStay2D OnControllerColliderHit
	OnTriggerEnter OnTriggerExit OnTriggerStay OnTriggerEnter2D OnTriggerExit2D OnTriggerStay2D OnJointBreak OnJointBreak2D
	OnMouseDown OnMouseDrag OnMouseEnter OnMouseExit OnMouseOver OnMouseUp OnMouseUpAsButton OnDrawGizmos OnDrawGizmosSelected
	OnParticleCollision OnParticleSystemStopped OnParticleTrigger OnParticleUpdateJobScheduled
	OnTransformChildrenChanged OnTransformParentChanged OnBeforeTransformParentChanged OnRectTransformDimensionsChange OnCanvasGroupChanged
	OnSceneGUI CreateGUI OnFocus OnLostFocus OnHierarchyChange OnInspectorUpdate OnProjectChange OnSelectionChange`

// requireNoMessage refuses to make Unity stop calling a method, or start to. No compiler would tell of either.
func (m *memberRename) requireNoMessage() error {
	isMessage := func(name string) bool { return slices.Contains(strings.Fields(messages), name) }
	mayBeCalled := func(t *schema.Type) bool { return !t.Interface && t.MayExtend("UnityEngine.Object") }
	if m.begun || m.force || m.member.Kind != csharp.MethodMember || !slices.ContainsFunc(m.family, mayBeCalled) {
		return nil
	}
	switch {
	case isMessage(m.old):
		return fmt.Errorf("%s is a message that Unity calls by name, and would no longer run; if that is meant, use force", m)
	case isMessage(m.name):
		return fmt.Errorf("%s is a message that Unity calls by name, so %s would run unasked; if that is meant, use force", m.name, m)
	}
	return nil
}
