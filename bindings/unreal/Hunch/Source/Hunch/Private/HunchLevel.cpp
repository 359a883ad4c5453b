#include "HunchLevel.h"

#include "Engine/World.h"
#include "HunchLevelAsset.h"
#include "HunchScene.h"
#include "HunchSettings.h"
#include "Logging/MessageLog.h"
#include "Misc/ScopedSlowTask.h"

void AHunchLevel::Bake()
{
	if (!IsHunchLoaded() || !Asset)
	{
		const TCHAR* Reason = Asset ? TEXT("the library is not loaded") : TEXT("pick an Asset to bake into");
		UE_LOG(LogHunch, Error, TEXT("%s: %s."), *GetPathName(), Reason);
		return;
	}
	FHunchScene Scene;
	Scene.Read(*GetWorld());
	hunch::unreal::Stage Stage;
	hunch::Result<> Result = Stage.begin_bake(Scene.Floor.space(), Scene.Floor, GetDefault<UHunchSettings>()->ToLevelDef());
	FScopedSlowTask Task(1.0f, NSLOCTEXT("Hunch", "Baking", "Baking the Hunch level"));
	Task.MakeDialog(true);
	for (float Shown = 0.0f; Result && Stage.is_baking(); Shown = Stage.progress())
	{
		if (Task.ShouldCancel())
		{
			return;
		}
		Result = Scene.Advance(*GetWorld(), Stage, 0.1);
		Task.EnterProgressFrame(Stage.progress() - Shown);
	}
	if (Result)
	{
		Result = Asset->Keep(Stage, Scene.Sources);
	}
	if (!Result)
	{
		UE_LOG(LogHunch, Error, TEXT("%s: %s"), *GetPathName(), UTF8_TO_TCHAR(Result.message()));
		return;
	}
	Asset->Report = Scene.Describe(Stage);
	UE_LOG(LogHunch, Log, TEXT("%s"), *Asset->Report.Summary);
}

FString AHunchLevel::WhyStale()
{
	if (!Asset || !Asset->IsBaked())
	{
		return TEXT("it has not been baked");
	}
	if (!IsHunchLoaded())
	{
		return TEXT("the library is not loaded");
	}
	FHunchScene Scene;
	Scene.Read(*GetWorld());
	// A navmesh that is built or registered later, as while a map opens, says nothing about the asset.
	const char* Change = Scene.Floor.empty() ? nullptr : Scene.ChangeSince(*GetWorld(), Asset->GetSources());
	return Change ? FString(UTF8_TO_TCHAR(Change)) : FString();
}

#if WITH_EDITOR
void AHunchLevel::CheckForErrors()
{
	Super::CheckForErrors();
	const FString Reason = WhyStale();
	if (!Reason.IsEmpty())
	{
		const FString Text = GetActorNameOrLabel() + TEXT(" is stale: ") + Reason + TEXT(". Press its Bake button.");
		FMessageLog(TEXT("MapCheck")).Warning(FText::FromString(Text));
	}
}
#endif
