using UnityEngine;
using UnityEngine.SceneManagement;

namespace CoinRun
{
    public class MenuActions : MonoBehaviour
    {
        public void Load(string scene) => SceneManager.LoadScene(scene);

        public void Quit()
        {
            Debug.Log("Quit"); // the Editor ignores Application.Quit
            Application.Quit();
        }
    }
}
