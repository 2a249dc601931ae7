using UnityEngine;

public class Door : MonoBehaviour
{
    [SerializeField] ItemData key;
    [SerializeField] float liftHeight = 3;

    bool lifted;

    public void Open()
    {
        if (lifted) return;
        lifted = true;
        transform.position += Vector3.up * liftHeight;
    }

    void OnCollisionEnter(Collision collision)
    {
        if (key != null && collision.collider.TryGetComponent(out Inventory inventory) && inventory.Has(key)) Open();
    }
}
