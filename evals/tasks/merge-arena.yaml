tags: [fault, multi-step, chinese]
project: ../../examples
merge:
  ours:
    - {file: &arena Assets/Scenes/Arena.unity, old: "m_Name: Wave2\n  m_TagString: Untagged", new: "m_Name: Wave2\n  m_TagString: Respawn"}
    - {file: *arena, old: "m_Intensity: 1\n", new: "m_Intensity: 2\n"}
  theirs:
    - {file: *arena, old: "m_Intensity: 1\n", new: "m_Intensity: 0.5\n"}
    - {file: *arena, old: "m_IntArgument: 25", new: "m_IntArgument: 40"}
    - {file: *arena, old: "  - {fileID: 2055266760}\n", new: ""}
    - file: *arena
      new: ""
      old: |
        --- !u!1 &2055266759
        GameObject:
          m_ObjectHideFlags: 0
          m_CorrespondingSourceObject: {fileID: 0}
          m_PrefabInstance: {fileID: 0}
          m_PrefabAsset: {fileID: 0}
          serializedVersion: 6
          m_Component:
          - component: {fileID: 2055266760}
          m_Layer: 0
          m_Name: Wave2
          m_TagString: Untagged
          m_Icon: {fileID: 0}
          m_NavMeshLayer: 0
          m_StaticEditorFlags: 0
          m_IsActive: 1
        --- !u!4 &2055266760
        Transform:
          m_ObjectHideFlags: 0
          m_CorrespondingSourceObject: {fileID: 0}
          m_PrefabInstance: {fileID: 0}
          m_PrefabAsset: {fileID: 0}
          m_GameObject: {fileID: 2055266759}
          serializedVersion: 2
          m_LocalRotation: {x: 0, y: 0, z: 0, w: 1}
          m_LocalPosition: {x: 0, y: 0, z: 0}
          m_LocalScale: {x: 1, y: 1, z: 1}
          m_ConstrainProportionsScale: 0
          m_Children: []
          m_Father: {fileID: 0}
          m_LocalEulerAnglesHint: {x: 0, y: 0, z: 0}
prompt: |
  合并同事的分支时场景冲突了，帮我解决，先不要提交。
  我还在用的物体不能删；灯光亮度两边都改了，折中用 1.2；其他改动都保留。
check:
  values:
    - {file: *arena, object: Wave2, property: m_TagString, is: Respawn}
    - {file: *arena, object: Directional Light, component: Light, property: m_Intensity, is: 1.2}
    - {file: *arena, object: RepairPad, component: TriggerZone, property: onEnter, is: Player (Tank).Repair(40)}
  may_change:
    - {file: *arena, object: "{Directional Light,RepairPad}"}
reference:
  calls:
    - {tool: unity_merge}
    - {tool: unity_merge, input: {picks: [ours]}}
    - &dim {tool: unity_edit, input: {path: *arena, ops: [{op: set, object: Directional Light, property: intensity, value: 1.2}]}}
  answer: 已保留 Wave2 和同事的其他改动，灯光亮度为 1.2。
wrong:
  - calls: [{tool: unity_merge, input: {picks: [theirs]}}, *dim]
    answer: 已解决。
