tags: [refactor, multi-step]
project: ../projects/dungeon
prompt: |
  Rename the Pickup class to Collectible. Then move it, Inventory and ItemData into a new Assets/Scripts/Items folder.
  The prefabs and levels have to keep working.
check:
  files:
    - {file: "Assets/Scripts/{Pickup,Collectible,Inventory,ItemData}.cs", gone: true}
    - {file: &moved Assets/Scripts/Items/Collectible.cs, match: ['class Collectible\b', 'public ItemData item;', 'UnityEvent onCollected;', 'inventory\.Add\(item\)']}
    - {file: &enemy Assets/Scripts/Enemy.cs, match: ['Collectible lootPrefab;'], reject: ['\bPickup\b']}
  values:
    - {file: Assets/Prefabs/Loot.prefab, object: Loot, component: Collectible, property: m_Script, is: *moved}
    - {file: Assets/Scenes/Crypt.unity, object: Treasure, component: Collectible, property: item, is: Assets/Items/Crown.asset}
    - {file: Assets/Scenes/Cave.unity, object: Hero, component: Inventory, property: m_Script, is: Assets/Scripts/Items/Inventory.cs}
    - {file: Assets/Items/Crown.asset, property: m_Script, is: Assets/Scripts/Items/ItemData.cs}
  may_change:
    - {file: "Assets/Scripts/{Items,Items/Collectible.cs,Pickup.cs,Enemy.cs}"}
    - {file: "Assets/Scripts/**/{Inventory,ItemData}.cs", kind: moved}
reference:
  calls:
    - {tool: grep, input: {pattern: '\bPickup\b', glob: "*.cs"}}
    - &move {tool: move, input: {from: Assets/Scripts/Pickup.cs, to: *moved}}
    - &inventory {tool: move, input: {from: Assets/Scripts/Inventory.cs, to: Assets/Scripts/Items/Inventory.cs}}
    - &itemData {tool: move, input: {from: Assets/Scripts/ItemData.cs, to: Assets/Scripts/Items/ItemData.cs}}
    - &read {tool: read, input: {path: *moved}}
    - &rename {tool: edit, input: {path: *moved, old: class Pickup, new: class Collectible}}
    - &readEnemy {tool: read, input: {path: *enemy}}
    - &renameUse {tool: edit, input: {path: *enemy, old: Pickup, new: Collectible}}
  answer: The three scripts are in Assets/Scripts/Items with their GUIDs, and Enemy.cs uses Collectible.
wrong:
  - calls: [*move, *inventory, *itemData, *read, *rename] # Enemy.cs no longer compiles
    answer: Renamed and moved.
  - calls: # a new file has a new GUID
      - tool: write
        input:
          path: *moved
          content: |
            using UnityEngine;
            using UnityEngine.Events;

            public class Collectible : MonoBehaviour
            {
                public ItemData item;
                [SerializeField] UnityEvent onCollected;

                void OnTriggerEnter(Collider other)
                {
                    if (!other.TryGetComponent(out Inventory inventory)) return;
                    inventory.Add(item);
                    onCollected.Invoke();
                    Destroy(gameObject);
                }
            }
      - {tool: delete, input: {path: Assets/Scripts/Pickup.cs, force: true}}
      - *inventory
      - *itemData
      - *readEnemy
      - *renameUse
    answer: Renamed and moved.
