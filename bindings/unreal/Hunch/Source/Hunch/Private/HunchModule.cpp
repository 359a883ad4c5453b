#include "HunchNative.h"

#include "HAL/PlatformProcess.h"
#include "Interfaces/IPluginManager.h"
#include "Misc/Paths.h"
#include "Modules/ModuleManager.h"

DEFINE_LOG_CATEGORY(LogHunch);

static bool GHunchIsLoaded = false;

bool IsHunchLoaded()
{
	return GHunchIsLoaded;
}

/** Loads the library, and never frees it, since a world may be collected after its module has shut down. */
class FHunchModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		const FString File = UTF8_TO_TCHAR(HUNCH_LIBRARY_FILE);
		if (!File.IsEmpty())
		{
			const TSharedPtr<IPlugin> Plugin = IPluginManager::Get().FindPlugin(TEXT("Hunch"));
			const FString Folder = Plugin.IsValid() ? Plugin->GetBaseDir() : FString();
			const FString Relative = FPaths::Combine(Folder, TEXT("Source/ThirdParty/HunchLibrary"), File);
			const FString Path = FPaths::ConvertRelativePathToFull(Relative);
			// Only Windows depends on this. Elsewhere the library is linked, and may have been staged somewhere else.
			if (!FPlatformProcess::GetDllHandle(*Path) && PLATFORM_WINDOWS)
			{
				UE_LOG(LogHunch, Error, TEXT("Could not load %s, so guards will stand still."), *Path);
				return;
			}
		}
		GHunchIsLoaded = hunch::abi_version() >= HUNCH_ABI_VERSION;
		if (!GHunchIsLoaded)
		{
			UE_LOG(LogHunch, Error, TEXT("The library is older than the plugin, so guards will stand still."));
		}
	}
};

IMPLEMENT_MODULE(FHunchModule, Hunch)
