using UnityEngine;

public class Spikes : MonoBehaviour
{
    [SerializeField, Range(0, 1)] float damageShare = 0.5f;

    void OnTriggerEnter(Collider other)
    {
        if (other.TryGetComponent(out Enemy enemy)) enemy.Hit(Mathf.CeilToInt(enemy.hp * damageShare));
    }
}
