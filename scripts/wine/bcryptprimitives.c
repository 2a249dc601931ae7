// What a Go program lacks under Wine 8. Go loads a library of this name as it starts.
#include <windows.h>
#include <ntsecapi.h>
#include <string.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, size); }

static NTSTATUS(WINAPI *wineSetInformation)(HANDLE, void *, void *, ULONG, int);

// Wine calls the newer way of deleting "not implemented". Given an older Windows' answer, os.RemoveAll uses the older way.
static NTSTATUS WINAPI setInformation(HANDLE file, void *status, void *data, ULONG size, int kind) {
  const int dispositionEx = 64;
  return kind == dispositionEx ? (NTSTATUS)STATUS_INVALID_PARAMETER : wineSetInformation(file, status, data, size, kind);
}

// Go looks the function up in ntdll's exports. Those are 32-bit offsets, so this library is linked just above ntdll.
BOOL WINAPI DllMain(HINSTANCE self, DWORD reason, void *unused) {
  if (reason != DLL_PROCESS_ATTACH) return TRUE;
  char *ntdll = (char *)GetModuleHandleA("ntdll.dll");
  IMAGE_NT_HEADERS *headers = (void *)(ntdll + ((IMAGE_DOS_HEADER *)ntdll)->e_lfanew);
  IMAGE_EXPORT_DIRECTORY *exports = (void *)(ntdll + headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_EXPORT].VirtualAddress);
  DWORD *names = (void *)(ntdll + exports->AddressOfNames), *offsets = (void *)(ntdll + exports->AddressOfFunctions);
  WORD *ordinals = (void *)(ntdll + exports->AddressOfNameOrdinals);
  for (DWORD i = 0; i < exports->NumberOfNames; i++) {
    if (strcmp(ntdll + names[i], "NtSetInformationFile") != 0) continue;
    DWORD *offset = &offsets[ordinals[i]], protection;
    wineSetInformation = (void *)(ntdll + *offset);
    if (!VirtualProtect(offset, sizeof *offset, PAGE_READWRITE, &protection)) return FALSE;
    *offset = (char *)setInformation - ntdll;
    return VirtualProtect(offset, sizeof *offset, protection, &protection);
  }
  return FALSE;
}
