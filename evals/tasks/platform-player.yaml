tags: [build, multi-step]
project: ../projects/platformer
prompt: |
  Add the player to Meadow: an object Player at (-4, 0), tagged Player, that shows Hero.png at 16 pixels per unit.
  It should fall with three times the gravity, collide as a capsule, never tip over, and run and jump with PlayerMover.
check:
  values:
    - {file: &meadow Assets/Scenes/Meadow.unity, object: Player, property: m_TagString, is: Player}
    - {file: *meadow, object: Player, component: Transform, property: m_LocalPosition, is: "{x: -4, y: 0, z: 0}"}
    - {file: *meadow, object: Player, component: SpriteRenderer, property: m_Sprite, match: ^Assets/Art/Hero.png}
    - {file: *meadow, object: Player, component: Rigidbody2D, property: m_GravityScale, is: 3}
    - {file: *meadow, object: Player, component: Rigidbody2D, property: m_BodyType, is: 0}
    - {file: *meadow, object: Player, component: Rigidbody2D, property: m_Constraints, is: 4}
    - {file: *meadow, object: Player, component: CapsuleCollider2D, property: m_IsTrigger, is: 0}
    - {file: *meadow, object: Player, component: PlayerMover, property: body, is: Player (Rigidbody2D)}
    - {file: *meadow, object: Player, component: PlayerMover, property: ground, match: 'm_Bits: 64\b'}
  files:
    - {file: Assets/Art/Hero.png.meta, match: ['textureType: 8\n', 'spritePixelsToUnits: 16\n']}
  may_change:
    - {file: *meadow, object: Player, kind: added}
    - {file: "Assets/Art/Hero.png*"}
reference:
  calls:
    - {tool: read, input: {path: Assets/Scripts/PlayerMover.cs}}
    - {tool: unity_show, input: {path: *meadow, object: Floor}}
    - &make
      tool: unity_edit
      input:
        path: *meadow
        ops:
          - {op: set, file: Assets/Art/Hero.png, value: {textureType: Sprite, pixelsPerUnit: 16}}
          - {op: create, name: Player, preset: 2D/Sprite, value: {sprite: Assets/Art/Hero.png, position: [-4, 0, 0], tag: Player}}
          - {op: add_component, object: Player, component: Rigidbody2D, value: {gravityScale: 3, constraints: FreezeRotation}}
          - {op: add_component, object: Player, component: CapsuleCollider2D}
          - {op: add_component, object: Player, component: PlayerMover, value: {body: Player, ground: Ground}}
  answer: The Player stands in Meadow, with its physics and PlayerMover set up.
wrong:
  - calls: # it can't jump
      - *make
      - {tool: unity_edit, input: {path: *meadow, ops: [{op: set, object: Player, property: ground, value: Nothing}]}}
    answer: Done.
