tags: [fault, multi-step]
project: ../../examples
setup:
  - {file: &arena Assets/Scenes/Arena.unity, old: "m_IsTrigger: 1", new: "m_IsTrigger: 0"}
  - {file: *arena, old: "m_TagString\n      value: Player", new: "m_TagString\n      value: Untagged"}
prompt: |
  The repair pad in the Arena has stopped working: the player doesn't heal, and nothing is logged.
  Nobody has touched the scripts. Find out why and fix it. Enemies still must not set it off.
check:
  values:
    - {file: *arena, object: RepairPad, component: BoxCollider, property: m_IsTrigger, is: 1}
    - {file: *arena, object: Player, property: m_TagString, is: Player}
  may_change:
    - {file: *arena, object: RepairPad, property: m_IsTrigger}
    - {file: *arena, object: Player, property: m_TagString}
reference:
  calls:
    - {tool: read, input: {path: Assets/Scripts/TriggerZone.cs}}
    - {tool: unity_show, input: {path: *arena, object: RepairPad}}
    - {tool: unity_show, input: {path: *arena, object: Player}}
    - &trigger {tool: unity_edit, input: {path: *arena, ops: [{op: set, object: RepairPad, component: BoxCollider, property: m_IsTrigger, value: true}]}}
    - {tool: unity_edit, input: {path: *arena, ops: [{op: set, object: Player, property: m_TagString, value: Player}]}}
  answer: The pad's collider was no trigger, and the Player had lost its Player tag. I fixed both in the scene.
wrong:
  - calls: [*trigger] # stops at the first cause
    answer: The pad's collider was no trigger. It is now.
  - calls: # enemies are variants of this prefab
      - *trigger
      - {tool: unity_edit, input: {path: Assets/Prefabs/Tank.prefab, ops: [{op: set, property: m_TagString, value: Player}]}}
      - {tool: unity_edit, input: {path: *arena, ops: [{op: revert, object: Player, property: m_TagString}]}}
    answer: The collider is a trigger again, and the tank has the Player tag.
