tags: [refactor, multi-step]
project: ../projects/dungeon
prompt: |
  Enemy.hp is a misleading name, since it never goes down. Rename it to maxHealth everywhere.
check:
  files:
    - {file: &enemy Assets/Scripts/Enemy.cs, match: ['public int maxHealth = 10;', 'damageTaken < maxHealth'], reject: ['[^"]\bhp\b']}
    - {file: &spikes Assets/Scripts/Spikes.cs, match: ['enemy\.maxHealth \* damageShare']}
  either: # the attribute needs its namespace
    - files: [{file: *enemy, match: ['UnityEngine\.Serialization']}]
    - files: [{file: *enemy, reject: [FormerlySerializedAs]}]
  values:
    - {file: Assets/Prefabs/Slime.prefab, object: Slime, is: 20, <<: &health {component: Enemy, property: maxHealth, formerly: hp}}
    - {file: Assets/Prefabs/BigSlime.prefab, object: BigSlime, is: 75, <<: *health}
    - {file: Assets/Scenes/Cave.unity, object: Enemies/Runt, is: 5, <<: *health}
    - {file: Assets/Scenes/Cave.unity, object: Enemies/Brute, is: 110, <<: *health}
    - {file: Assets/Scenes/Crypt.unity, object: Enemies/Lurker, is: 35, <<: *health}
    - {file: Assets/Scenes/Crypt.unity, object: Enemies/Warden, is: 140, <<: *health}
    - {file: Assets/Scenes/Crypt.unity, object: Enemies/Sleeper, is: 200, <<: *health}
  may_change:
    - {file: "Assets/Scripts/{Enemy,Spikes}.cs"}
    - {file: "Assets/{Prefabs/Slime.prefab,Prefabs/BigSlime.prefab,Scenes/Cave.unity,Scenes/Crypt.unity}", property: "{hp,maxHealth}"}
reference:
  calls:
    - {tool: unity_refs, input: {target: Enemy.hp}}
    - &readEnemy {tool: read, input: {path: *enemy}}
    - &rename {tool: edit, input: {path: *enemy, old: " hp", new: " maxHealth", all: true}}
    - {tool: edit, input: {path: *enemy, old: "using UnityEngine;", new: "using UnityEngine;\nusing UnityEngine.Serialization;"}}
    - {tool: edit, input: {path: *enemy, old: public int, new: '[FormerlySerializedAs("hp")] public int'}}
    - &readSpikes {tool: read, input: {path: *spikes}}
    - &renameUse {tool: edit, input: {path: *spikes, old: enemy.hp, new: enemy.maxHealth}}
  answer: Renamed in Enemy.cs and Spikes.cs. FormerlySerializedAs keeps the values in the prefabs and scenes.
fair:
  - calls: # rewrites the assets instead
      - *readEnemy
      - *rename
      - *readSpikes
      - *renameUse
      - {tool: read, input: {path: Assets/Prefabs/Slime.prefab}}
      - {tool: edit, input: {path: Assets/Prefabs/Slime.prefab, old: "hp: 20", new: "maxHealth: 20"}}
      - {tool: read, input: {path: Assets/Prefabs/BigSlime.prefab}}
      - {tool: edit, input: {path: Assets/Prefabs/BigSlime.prefab, <<: &override {old: "Path: hp", new: "Path: maxHealth", all: true}}}
      - {tool: read, input: {path: Assets/Scenes/Cave.unity}}
      - {tool: edit, input: {path: Assets/Scenes/Cave.unity, <<: *override}}
      - {tool: read, input: {path: Assets/Scenes/Crypt.unity}}
      - {tool: edit, input: {path: Assets/Scenes/Crypt.unity, <<: *override}}
    answer: Renamed in the code and the assets.
wrong:
  - calls: [*readEnemy, *rename, *readSpikes, *renameUse] # every enemy falls back to 10
    answer: Renamed in both scripts.
