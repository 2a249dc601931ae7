using UnityEngine;
using UnityEngine.SceneManagement;

public class TitleScreen : MonoBehaviour
{
    public void Play() => SceneManager.LoadScene("Meadow");

    public void Quit() => Application.Quit();
}
