using UnityEngine;
using UnityEngine.Events;

public class Pickup : MonoBehaviour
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
