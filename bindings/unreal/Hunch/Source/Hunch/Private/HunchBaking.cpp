// How the subsystem gets its level, and keeps that in step with the map.

#include "HunchSubsystem.h"

#include "Components/PrimitiveComponent.h"
#include "EngineUtils.h"
#include "HunchComponent.h"
#include "HunchLevel.h"
#include "HunchLevelAsset.h"
#include "HunchSettings.h"

/** The seconds that a bake has when it is done at once. */
static constexpr double HunchNoTimeLimit = 1.0e9;

static const UHunchLevelAsset* FindHunchAsset(UWorld& World)
{
	for (TActorIterator<AHunchLevel> Level(&World); Level; ++Level)
	{
		if (Level->Asset && Level->Asset->IsBaked())
		{
			return Level->Asset;
		}
	}
	return nullptr;
}

void UHunchSubsystem::OnNavMeshBuilt(ANavigationData* NavData)
{
	bMayBeStale = true;
}

void UHunchSubsystem::OnLevelAdded(ULevel* Level, UWorld* ToWorld)
{
	if (ToWorld == GetWorld())
	{
		Scene.AdmitLevel(Level);
		bMayBeStale = bMayLackWalls = true;
	}
}

/** This comes for a spawned actor's components, and also for one that is added, or is given its mesh or its collision, later. */
void UHunchSubsystem::OnCollisionCreated(UActorComponent* Component)
{
	const UPrimitiveComponent* Part = Cast<UPrimitiveComponent>(Component);
	// The first bake takes whatever is there by then.
	if (!Part || Part->GetWorld() != GetWorld() || !(Stage.level || Stage.is_baking()))
	{
		return;
	}
	if (Members.empty() || bHasStopped)
	{
		// Nothing is polled meanwhile, so newcomers would pile up.
		bMayBeStale = true;
		return;
	}
	Scene.AddNewcomer(*Part);
}

void UHunchSubsystem::LookForNewWalls(bool bWaits)
{
	if (Scene.Admit(bWaits))
	{
		bMayBeStale = bMayLackWalls = true;
	}
}

void UHunchSubsystem::FinishBake()
{
	LookForNewWalls(false);
	bBakeIsForced |= bIsDraft;
	// The first call ends a bake that is under way, and the second takes in whatever changed during that.
	for (int32 Call = 0; Call < 2; ++Call)
	{
		bMayBeStale |= Call == 0 && !Stage.level;
		Bake(HunchNoTimeLimit);
	}
}

void UHunchSubsystem::Rebake()
{
	bBakeIsForced = true;
}

/** The space for a world that has none yet. It is the asset's if there is one, so that the asset can be used later. */
hunch::unreal::Space UHunchSubsystem::ChooseSpace() const
{
	if (const UHunchLevelAsset* Asset = FindHunchAsset(*GetWorld()))
	{
		return Asset->GetSpace();
	}
	const UHunchComponent* First = Members.empty() ? nullptr : Members.begin()->second.Get();
	return Scene.Floor.empty() && First ? hunch::unreal::Space::around(First->GetFeet()) : Scene.Floor.space();
}

void UHunchSubsystem::Bake(double Seconds)
{
	if (!IsHunchLoaded() || Stage.is_poisoned())
	{
		return;
	}
	hunch::Result<> Result;
	// A bake that is under way finishes first, or a navmesh that keeps changing would never give a level.
	const bool bLooks = bBakeIsForced || (bMayBeStale && !Stage.is_baking());
	if (bLooks)
	{
		Scene.Read(*GetWorld());
		bMayLackWalls |= Stage.level && Baked.lacks_a_wall_of(Scene.Sources);
		if (NeedsBake())
		{
			Result = BeginBake(Stage.world ? Stage.space : ChooseSpace(), Seconds < HunchNoTimeLimit);
		}
		bMayBeStale = false;
		SecondsToRetry = 1.0f;
	}
	const bool bWasBaking = Stage.is_baking();
	if (Result && bWasBaking)
	{
		Result = Scene.Advance(*GetWorld(), Stage, Seconds);
		if (Result && !Stage.is_baking())
		{
			EndBake();
		}
	}
	bMayLackWalls &= Stage.is_baking() || bMayBeStale;
	if (bLooks || bWasBaking)
	{
		ReportOnce(*this, Result, LastBakeRefusal);
	}
	if (std::exchange(bLevelIsNew, false))
	{
		OnBakeFinished.Broadcast();
	}
}

/** Whether to bake the scene that has just been read. A change that is not to be followed is logged instead. */
bool UHunchSubsystem::NeedsBake()
{
	const char* Change = Scene.ChangeSince(*GetWorld(), Baked);
	if (bBakeIsForced || !Stage.level)
	{
		return bBakeIsForced || Change || Scene.Floor.empty();
	}
	const bool bFollows = GetDefault<UHunchSettings>()->bFollowNavMesh;
	if (Change && bFollows)
	{
		UE_LOG(LogHunch, Log, TEXT("The level is being replaced: %s."), UTF8_TO_TCHAR(Change));
	}
	else if (Change && !bIsStale)
	{
		UE_LOG(LogHunch, Warning, TEXT("The level is stale: %s. Call Rebake."), UTF8_TO_TCHAR(Change));
	}
	bIsStale = Change != nullptr;
	return bIsStale && bFollows;
}

/** Takes the map's asset if that fits the scene that has just been read, and otherwise begins to bake the scene. */
hunch::Result<> UHunchSubsystem::BeginBake(hunch::unreal::Space Space, bool bMayDraft)
{
	if (!std::exchange(bBakeIsForced, false) && TakeAsset(Space))
	{
		return {};
	}
	// A bake with traces can take seconds, so the guards start on a draft that is baked without them.
	hunch::LevelDef Def = GetDefault<UHunchSettings>()->ToLevelDef();
	bIsDraft = bMayDraft && Def.host_rays != 0 && !Stage.level;
	Def.host_rays = bIsDraft ? 0u : Def.host_rays;
	Baked = Scene.Sources;
	const hunch::Result<> Begun = Stage.begin_bake(Space, Scene.Floor, Def);
	bIsDraft &= bool(Begun);
	return Begun;
}

bool UHunchSubsystem::TakeAsset(const hunch::unreal::Space& Space)
{
	const UHunchLevelAsset* Asset = FindHunchAsset(*GetWorld());
	if (!Asset || !Asset->GetSpace().is_same(Space))
	{
		return false;
	}
	hunch::unreal::Sources Sources = Asset->GetSources();
	const char* Change = Scene.ChangeSince(*GetWorld(), Sources);
	const hunch::Result<> Loaded = Change ? hunch::Result<>(hunch::StatusCode::BadFile, Change)
		: Stage.load(Space, {Asset->Bytes.GetData(), size_t(Asset->Bytes.Num())});
	if (!Loaded)
	{
		// A map that changes during play, or whose navmesh is yet to be built, is no fault of the asset's.
		if (!Stage.level && !Scene.Floor.empty())
		{
			UE_LOG(LogHunch, Warning, TEXT("%s cannot be used, so the level is being baked in play: %s. Press Bake on ")
				TEXT("the Hunch Level."), *Asset->GetPathName(), UTF8_TO_TCHAR(Loaded.message()));
		}
		return false;
	}
	Baked = std::move(Sources);
	BakeReport = Asset->Report;
	bIsDraft = bIsStale = false;
	bLevelIsNew = true;
	return true;
}

void UHunchSubsystem::EndBake()
{
	bLevelIsNew = true;
	bIsStale = false;
	if (bIsDraft)
	{
		Rebake();
		return;
	}
	BakeReport = Scene.Describe(Stage);
	UE_LOG(LogHunch, Log, TEXT("%s"), *BakeReport.Summary);
}
