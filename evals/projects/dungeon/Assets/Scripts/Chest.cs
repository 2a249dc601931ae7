using UnityEngine;

public class Chest : MonoBehaviour
{
    [SerializeField] GameObject contents;

    public void Open() => contents.SetActive(true);
}
