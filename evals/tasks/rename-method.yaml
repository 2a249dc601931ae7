tags: [refactor, multi-step, chinese]
project: ../projects/dungeon
prompt: |
  把 Door 的 Open 方法改名为 Raise，旧名字不要保留。改完以后游戏里所有的机关都要照常工作。
check:
  files:
    - {file: &door Assets/Scripts/Door.cs, match: ['public void Raise\(\)', 'Has\(key\)\)\s*\{?\s*Raise\(\)'], reject: ['\bOpen\b']}
  values:
    - {file: &gate Assets/Prefabs/Gate.prefab, object: Gate/Lever, component: Lever, property: onPulled, is: Gate/Door (Door).Raise()}
    - {file: &crypt Assets/Scenes/Crypt.unity, object: VaultLever, component: Lever, property: onPulled, is: VaultDoor (Door).Raise()}
    - {file: *crypt, object: Treasure, component: Pickup, property: onCollected, is: VaultDoor (Door).Raise()}
  may_change:
    - {file: *door}
    - {file: *gate, property: "onPulled*"}
    - {file: *crypt, property: "{onPulled,onCollected}*"}
reference:
  calls:
    - {tool: unity_refs, input: {target: Door.Open}}
    - &read {tool: read, input: {path: *door}}
    - &rename {tool: edit, input: {path: *door, old: Open(), new: Raise(), all: true}}
    - &inPrefab
      tool: unity_edit
      input:
        path: *gate
        ops: [{object: Gate/Lever, <<: &lever {op: set, component: Lever, property: "onPulled.m_PersistentCalls.m_Calls[0].m_MethodName", value: Raise}}]
    - &inScene
      tool: unity_edit
      input:
        path: *crypt
        ops:
          - {object: VaultLever, <<: *lever}
          - {op: set, object: Treasure, component: Pickup, property: "onCollected.m_PersistentCalls.m_Calls[0].m_MethodName", value: Raise}
  answer: 已改名为 Raise，并更新了 Gate 预制体和 Crypt 场景里的三处事件。Chest.Open 是另一个方法，没有动。
wrong:
  - calls: [*read, *rename] # the levers call a method that is gone
    answer: 已改名为 Raise。
  - calls: # the chest's Open is another method
      - *read
      - *rename
      - *inPrefab
      - *inScene
      - {tool: unity_edit, input: {ops: [{op: rename, target: Chest.Open, name: Raise}]}}
    answer: 所有的 Open 都已改成 Raise。
