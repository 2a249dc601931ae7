using UnityEngine;
using UnityEngine.SceneManagement;

public class MainMenu : MonoBehaviour
{
    [SerializeField] string firstLevel;
    [SerializeField] GameObject credits;

    public void StartGame() => SceneManager.LoadScene(firstLevel);

    public void ShowCredits() => credits.SetActive(true);

    public void QuitGame() => Application.Quit();
}
