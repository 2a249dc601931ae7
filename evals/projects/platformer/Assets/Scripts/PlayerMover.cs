using UnityEngine;

public class PlayerMover : MonoBehaviour
{
    [SerializeField] Rigidbody2D body;
    [SerializeField] LayerMask ground;
    [SerializeField] float speed = 6;
    [SerializeField] float jumpSpeed = 10;

    void Update()
    {
        bool jumps = Input.GetButtonDown("Jump") && body.IsTouchingLayers(ground);
        body.velocity = new Vector2(Input.GetAxis("Horizontal") * speed, jumps ? jumpSpeed : body.velocity.y);
    }
}
