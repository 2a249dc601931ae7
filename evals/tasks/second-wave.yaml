tags: [edit, multi-step, chinese]
project: ../../examples
prompt: |
  Arena 场景的 Wave2 还是空的。在它下面放三辆敌方坦克，分别叫 Left、Boss、Right，x 依次是 -6、0、6，z 都是 14，高度和第一波一样。
  Boss 的血量设成 90，另外两辆不变。Wave2 开局时先不要激活。
check:
  objects:
    - {file: &arena Assets/Scenes/Arena.unity, object: "Wave2/*", prefab: &enemy Assets/Prefabs/EnemyTank.prefab, count: 3}
    - {file: *arena, object: "Wave2/*", count: 3}
  values:
    - {file: *arena, object: Wave2, property: m_IsActive, is: 0}
    - {file: *arena, object: Wave2/Left, component: Transform, property: m_LocalPosition, is: "{x: -6, y: 0.5, z: 14}"}
    - {file: *arena, object: Wave2/Boss, component: Transform, property: m_LocalPosition, is: "{x: 0, y: 0.5, z: 14}"}
    - {file: *arena, object: Wave2/Right, component: Transform, property: m_LocalPosition, is: "{x: 6, y: 0.5, z: 14}"}
    - {file: *arena, object: Wave2/Left, component: Tank, property: health, is: 60}
    - {file: *arena, object: Wave2/Boss, component: Tank, property: health, is: 90}
    - {file: *arena, object: Wave2/Right, component: Tank, property: health, is: 60}
  may_change:
    - {file: *arena, object: "Wave2/*", kind: added}
    - {file: *arena, object: Wave2, property: m_IsActive}
reference:
  calls:
    - {tool: unity_show, input: {path: *arena, object: Wave1/Enemy, component: Transform}}
    - &place
      tool: unity_edit
      input:
        path: *arena
        ops:
          - {op: instantiate, prefab: *enemy, name: Left, parent: Wave2}
          - {op: instantiate, prefab: *enemy, name: Boss, parent: Wave2}
          - {op: instantiate, prefab: *enemy, name: Right, parent: Wave2}
          - {op: set, object: Left, component: Transform, property: m_LocalPosition, value: [-6, 0.5, 14]}
          - {op: set, object: Boss, component: Transform, property: m_LocalPosition, value: [0, 0.5, 14]}
          - {op: set, object: Right, component: Transform, property: m_LocalPosition, value: [6, 0.5, 14]}
          - {op: set, object: Wave2, property: m_IsActive, value: false}
    - {tool: unity_edit, input: {path: *arena, ops: [{op: set, object: Boss, component: Tank, property: health, value: 90}]}}
  answer: 已在 Wave2 下放好三辆 EnemyTank，Boss 的血量是 90，Wave2 未激活。
wrong:
  - calls: # changes every enemy
      - *place
      - {tool: unity_edit, input: {path: *enemy, ops: [{op: set, component: Tank, property: health, value: 90}]}}
    answer: 已放好三辆坦克，Boss 的血量是 90。
