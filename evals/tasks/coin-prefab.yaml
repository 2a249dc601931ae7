tags: [build, multi-step]
project: ../projects/dungeon
prompt: |
  Make a coin prefab, Assets/Prefabs/Coin.prefab: a sphere in the Gold material that the player can walk through.
  Write a script Assets/Scripts/CoinChime.cs for it, which plays the coin's AudioSource when something enters it.
  The sound is Ding.wav, and it must not play when the scene starts.
  Put five in the Cave under a new object Coins, named Coin1 to Coin5, at x = 0, 2, 4, 6 and 8, with y = 1 and z = 3.
check:
  files:
    - {file: Assets/Scripts/CoinChime.cs, match: ['OnTriggerEnter\s*\(', '\.Play(OneShot)?\(']}
  objects:
    - {file: &cave Assets/Scenes/Cave.unity, object: "Coins/*", prefab: &coin Assets/Prefabs/Coin.prefab, component: CoinChime, count: 5}
  values:
    - {file: *coin, object: Coin, component: SphereCollider, property: m_IsTrigger, is: 1}
    - {file: *coin, object: Coin, component: MeshFilter, property: m_Mesh, match: Sphere}
    - {file: *coin, object: Coin, component: MeshRenderer, property: m_Materials, is: "[Assets/Materials/Gold.mat]"}
    - {file: *coin, object: Coin, component: AudioSource, property: m_Resource, is: Assets/Audio/Ding.wav}
    - {file: *coin, object: Coin, component: AudioSource, property: m_PlayOnAwake, is: 0}
    - {file: *cave, object: Coins/Coin1, component: Transform, property: m_LocalPosition, is: "{x: 0, y: 1, z: 3}"}
    - {file: *cave, object: Coins/Coin3, component: Transform, property: m_LocalPosition, is: "{x: 4, y: 1, z: 3}"}
    - {file: *cave, object: Coins/Coin5, component: Transform, property: m_LocalPosition, is: "{x: 8, y: 1, z: 3}"}
  may_change:
    - {file: *coin}
    - {file: Assets/Scripts/CoinChime.cs}
    - {file: *cave, object: Coins, kind: added}
reference:
  calls:
    - &script
      tool: write
      input:
        path: Assets/Scripts/CoinChime.cs
        content: |
          using UnityEngine;

          [RequireComponent(typeof(AudioSource))]
          public class CoinChime : MonoBehaviour
          {
              void OnTriggerEnter(Collider other) => GetComponent<AudioSource>().Play();
          }
    - &build
      tool: unity_edit
      input:
        path: *cave
        ops:
          - {op: new, file: *coin, preset: 3D/Sphere, value: {material: Assets/Materials/Gold.mat, isTrigger: true}, as: coin}
          - {op: add_component, object: $coin, component: AudioSource, value: {clip: Assets/Audio/Ding.wav, playOnAwake: false}}
          - {op: add_component, object: $coin, component: CoinChime}
          - {op: create, name: Coins}
          - {op: instantiate, prefab: $coin, parent: Coins, name: Coin1, value: {position: [0, 1, 3]}}
          - {op: instantiate, prefab: $coin, parent: Coins, name: Coin2, value: {position: [2, 1, 3]}}
          - {op: instantiate, prefab: $coin, parent: Coins, name: Coin3, value: {position: [4, 1, 3]}}
          - {op: instantiate, prefab: $coin, parent: Coins, name: Coin4, value: {position: [6, 1, 3]}}
          - {op: instantiate, prefab: $coin, parent: Coins, name: Coin5, value: {position: [8, 1, 3]}}
  answer: Five coins now stand in the Cave, and chime when something enters them.
wrong:
  - calls: # the player bumps into it
      - *script
      - *build
      - {tool: unity_edit, input: {path: *coin, ops: [{op: set, property: isTrigger, value: false}]}}
    answer: Done.
