#include "HunchSubsystem.h"

#include "CollisionQueryParams.h"
#include "Engine/World.h"
#include "GameFramework/Pawn.h"
#include "HAL/PlatformTime.h"
#include "HunchDrawing.h"
#include "HunchFixtureComponent.h"
#include "HunchGuardComponent.h"
#include "HunchNavMesh.h"
#include "HunchSettings.h"
#include "Misc/FileHelper.h"
#include "NavigationSystem.h"

/** The seconds that a bake has when it is done at once. */
static constexpr double HunchNoTimeLimit = 1.0e9;

/** People never hide one another. */
static FCollisionResponseParams HunchSightResponse()
{
	FCollisionResponseParams Response;
	Response.CollisionResponse.SetResponse(ECC_Pawn, ECR_Ignore);
	return Response;
}

void UHunchSubsystem::Initialize(FSubsystemCollectionBase& Collection)
{
	Super::Initialize(Collection);
	Difficulty = GetDefault<UHunchSettings>()->Difficulty;
	bDrawDebug = GetDefault<UHunchSettings>()->bDrawDebug;
	RecordSeconds = GetDefault<UHunchSettings>()->RecordSeconds;
	TraceDelegate.BindUObject(this, &UHunchSubsystem::OnTraceDone);
}

void UHunchSubsystem::Deinitialize()
{
	Members.Reset();
	MembersById.Reset();
	Squads.Reset();
	Stage = hunch::unreal::Stage();
	Super::Deinitialize();
}

bool UHunchSubsystem::DoesSupportWorldType(const EWorldType::Type WorldType) const
{
	return WorldType == EWorldType::Game || WorldType == EWorldType::PIE;
}

TStatId UHunchSubsystem::GetStatId() const
{
	RETURN_QUICK_DECLARE_CYCLE_STAT(UHunchSubsystem, STATGROUP_Tickables);
}

void UHunchSubsystem::OnWorldBeginPlay(UWorld& InWorld)
{
	Super::OnWorldBeginPlay(InWorld);
	if (UNavigationSystemV1* Navigation = FNavigationSystem::GetCurrent<UNavigationSystemV1>(&InWorld))
	{
		Navigation->OnNavigationGenerationFinishedDelegate.AddUniqueDynamic(this, &UHunchSubsystem::OnNavMeshBuilt);
	}
}

void UHunchSubsystem::OnNavMeshBuilt(ANavigationData* NavData)
{
	bFloorIsStale = bFloorIsStale || GetDefault<UHunchSettings>()->bFollowNavMesh;
}

void UHunchSubsystem::Join(UHunchComponent& Member)
{
	Members.Add(&Member);
}

void UHunchSubsystem::Leave(UHunchComponent& Member)
{
	for (TWeakObjectPtr<UHunchComponent>& Place : Members)
	{
		// One that is being destroyed may already read as null, and is then a gap as it is.
		if (Place.Get() == &Member)
		{
			Place.Reset();
		}
	}
	if (Member.HunchId != 0 && IsRunning())
	{
		Report(Member, Member.Remove(Stage.world));
	}
	MembersById.Remove(Member.HunchId);
	Member.HunchId = 0;
}

UHunchComponent* UHunchSubsystem::FindMember(uint64 Id) const
{
	const TWeakObjectPtr<UHunchComponent>* Found = MembersById.Find(Id);
	return Found ? Found->Get() : nullptr;
}

hunch::SquadId UHunchSubsystem::FindSquad(FName Squad) const
{
	const FSquad* Found = Squads.Find(Squad);
	return Found ? Found->Id : hunch::SquadId{};
}

hunch::Result<hunch::SquadId> UHunchSubsystem::JoinSquad(FName Squad)
{
	hunch::Result<hunch::SquadId> Joined;
	*Joined = FindSquad(Squad);
	if (*Joined == hunch::SquadId{})
	{
		Joined = Stage.world.add_squad();
		if (Joined)
		{
			Squads.FindOrAdd(Squad).Id = *Joined;
		}
	}
	return Joined;
}

void UHunchSubsystem::Tick(float DeltaTime)
{
	Super::Tick(DeltaTime);
	Members.RemoveAll([](const TWeakObjectPtr<UHunchComponent>& Member) { return !Member.IsValid(); });
	// A menu, or any level with nobody in it, costs nothing.
	if (!IsHunchLoaded() || bHasStopped || Members.Num() == 0)
	{
		return;
	}
	// A navmesh that streams in says nothing, so until there is one it is looked for every second.
	SecondsToRetry -= DeltaTime;
	bFloorIsStale = bFloorIsStale || (!Stage.world && !Stage.is_baking() && SecondsToRetry <= 0.0f);
	Bake(GetDefault<UHunchSettings>()->BakeMilliseconds / 1000.0);
	if (Stage.world)
	{
		Step(DeltaTime);
	}
}

void UHunchSubsystem::FinishBake()
{
	bBakeIsForced = bBakeIsForced || bIsDraft;
	bFloorIsStale = bFloorIsStale || bBakeIsForced || !Stage.world;
	Bake(HunchNoTimeLimit);
}

void UHunchSubsystem::Rebake()
{
	bFloorIsStale = bBakeIsForced = true;
}

void UHunchSubsystem::Bake(double Seconds)
{
	if (!IsHunchLoaded() || Stage.is_poisoned() || !(bFloorIsStale || Stage.is_baking()))
	{
		return;
	}
	const UHunchSettings& Settings = *GetDefault<UHunchSettings>();
	const double Deadline = FPlatformTime::Seconds() + Seconds;
	UWorld& GameWorld = *GetWorld();
	hunch::Result<> Result;
	// A bake that is under way finishes first, or a navmesh that keeps changing would never give a level.
	if (!Stage.is_baking() || bBakeIsForced)
	{
		// Traces can take seconds, so the guards start on a draft that does without.
		hunch::LevelDef Def = Settings.ToLevelDef();
		bIsDraft = Def.host_rays != 0 && !Stage.world && Seconds < HunchNoTimeLimit;
		Def.host_rays = bIsDraft ? 0u : Def.host_rays;
		Result = Stage.begin_bake(ReadHunchFloor(GameWorld), Def, bBakeIsForced);
		bFloorIsStale = bBakeIsForced = false;
		SecondsToRetry = 1.0f;
	}
	const bool bWasBaking = Stage.is_baking();
	if (Result)
	{
		FCollisionQueryParams Params(SCENE_QUERY_STAT(HunchBake), false);
		Params.MobilityType = EQueryMobilityType::Static;
		const FCollisionResponseParams Response = HunchSightResponse();
		const auto IsBlocked = [&](const FVector& From, const FVector& To)
		{
			return GameWorld.LineTraceTestByChannel(From, To, Settings.SightChannel, Params, Response);
		};
		Result = Stage.advance_bake<FVector>(IsBlocked, [&] { return FPlatformTime::Seconds() < Deadline; });
	}
	if (BakeComplaint.is_news(Result))
	{
		Report(*this, Result);
	}
	if (Result && bWasBaking && !Stage.is_baking())
	{
		if (bIsDraft)
		{
			Rebake();
		}
		OnBakeFinished.Broadcast();
	}
}

void UHunchSubsystem::SendAll()
{
	const UHunchSettings& Settings = *GetDefault<UHunchSettings>();
	const hunch::Result<> Recording = Stage.record(RecordSeconds);
	hunch::Result<> Configured = hunch::unreal::first_refusal(Recording, Stage.configure(Settings.ToWorldDef()));
	for (const TWeakObjectPtr<UHunchComponent>& Place : Members)
	{
		if (UHunchComponent* Member = Place.Get())
		{
			SendMember(*Member);
		}
	}
	for (auto& Entry : Squads)
	{
		const FHunchSquadProfile* Profile = Settings.Squads.Find(Entry.Key);
		const hunch::SquadDef Def = Profile ? Profile->ToDef() : hunch::squad_def(hunch::Preset(Difficulty));
		const auto SendDef = [&] { return Stage.world.set_squad_def(Entry.Value.Id, Def); };
		Configured = hunch::unreal::first_refusal(Configured, Entry.Value.SentDef.update(Def, SendDef));
	}
	if (SettingsComplaint.is_news(Configured) && IsRunning())
	{
		Report(Settings, Configured);
	}
}

void UHunchSubsystem::SendMember(UHunchComponent& Member)
{
	if (!IsRunning())
	{
		return;
	}
	const uint64 Before = Member.HunchId;
	const hunch::Result<> Result = Stage.watch(Member.Send(*this));
	if (Member.HunchId != Before)
	{
		MembersById.Remove(Before);
		MembersById.Add(Member.HunchId, &Member);
	}
	if (Member.Complaint.is_news(Result))
	{
		Report(Member, Result);
	}
}

void UHunchSubsystem::Step(float Seconds)
{
	SendAll();
	if (IsRunning())
	{
		StepAndTrace(Seconds);
	}
	bHasStopped = Stage.is_poisoned();
	// From here on the game's code runs, and may spawn or destroy anything.
	for (int32 Index = 0, Count = Members.Num(); Index < Count && Index < Members.Num(); ++Index)
	{
		if (UHunchComponent* Member = Members[Index].Get())
		{
			Member->Receive(*this, Seconds);
		}
	}
	for (size_t Index = 0; IsRunning() && Index < Stage.events().size(); ++Index)
	{
		const hunch::Event Event = Stage.events()[Index];
		if (UHunchGuardComponent* Guard = Cast<UHunchGuardComponent>(FindMember(uint64(Event.guard))))
		{
			Guard->Tell(*this, Event);
		}
	}
	if (bDrawDebug && IsRunning())
	{
		DrawHunch(GetWorld(), Stage, Lines);
	}
	if (bHasStopped)
	{
		OnPoisoned.Broadcast();
	}
}

void UHunchSubsystem::StepAndTrace(float Seconds)
{
	const UHunchSettings& Settings = *GetDefault<UHunchSettings>();
	FCollisionQueryParams Params(SCENE_QUERY_STAT(HunchSight), false);
	for (int32 Index = 0; Settings.MaxTraces > 0 && Index < Members.Num(); ++Index)
	{
		// A camera's eye is inside its own housing.
		const UHunchComponent* Member = Members[Index].Get();
		if (Member && !Cast<UHunchFixtureComponent>(Member) && !Cast<APawn>(Member->GetOwner()))
		{
			Params.AddIgnoredActor(Member->GetOwner());
		}
	}
	const FCollisionResponseParams Response = HunchSightResponse();
	const auto Trace = [&](uint32 Ticket, const FVector& From, const FVector& To)
	{
		GetWorld()->AsyncLineTraceByChannel(
			EAsyncTraceType::Test, From, To, Settings.SightChannel, Params, Response, &TraceDelegate, Ticket);
	};
	const hunch::Result<> Stepped = Stage.step<FVector>(Seconds, Trace);
	if (StepComplaint.is_news(Stepped))
	{
		Report(*this, Stepped);
	}
}

void UHunchSubsystem::OnTraceDone(const FTraceHandle& Handle, FTraceDatum& Datum)
{
	Stage.answer(Datum.UserData, Datum.OutHits.Num() > 0 && Datum.OutHits[0].bBlockingHit);
}

bool UHunchSubsystem::Report(const UObject& Caller, const hunch::Result<>& Result)
{
	if (!Stage.watch(Result))
	{
		UE_LOG(LogHunch, Error, TEXT("%s: %s"), *Caller.GetPathName(), UTF8_TO_TCHAR(Result.message()));
	}
	return bool(Result);
}

UHunchSubsystem* UHunchSubsystem::ReadyFor(const UObject& Caller)
{
	UHunchSubsystem* Hunch = UWorld::GetSubsystem<UHunchSubsystem>(Caller.GetWorld());
	if (!Hunch || !Hunch->Stage.world)
	{
		UE_LOG(LogHunch, Warning, TEXT("%s: the level is not baked. Wait for OnBakeFinished."), *Caller.GetPathName());
		return nullptr;
	}
	// Whoever has only just been spawned joins now, so that it can be commanded at once.
	for (const TWeakObjectPtr<UHunchComponent>& Member : Hunch->Members)
	{
		if (Member.IsValid() && Member->HunchId == 0)
		{
			Hunch->SendMember(*Member.Get());
		}
	}
	return Hunch->IsRunning() ? Hunch : nullptr;
}

bool UHunchSubsystem::MakeNoise(FVector Place, float Range, EHunchNoiseKind Kind, int32 Tag)
{
	const hunch::Vec3 Position = Stage.space.inward(Place);
	const float Metres = hunch::unreal::metres(Range);
	const hunch::NoiseKind Noise = hunch::NoiseKind(Kind);
	return Command(*this, [&](auto& On) { return On.world.make_noise(Position, Metres, Noise, uint32(Tag)); });
}

bool UHunchSubsystem::RaiseAlarm(FName Squad, FVector Place)
{
	return Command(*this, [&](auto& On) { return On.world.raise_alarm(FindSquad(Squad), On.space.inward(Place)); });
}

bool UHunchSubsystem::CallOff(FName Squad)
{
	return Command(*this, [&](auto& On) { return On.world.call_off(FindSquad(Squad)); });
}

float UHunchSubsystem::GetLightAt(FVector Place)
{
	if (!IsRunning())
	{
		return 0.0f;
	}
	const hunch::Result<float> Light = Stage.world.light_at(Stage.space.inward(Place));
	Report(*this, Light);
	return *Light;
}

bool UHunchSubsystem::SaveRecording(const FString& Path)
{
	std::vector<uint8_t> Bytes;
	if (!Report(*this, Stage.save_recording(Bytes)))
	{
		return false;
	}
	const bool bWritten = FFileHelper::SaveArrayToFile(TArray<uint8>(Bytes.data(), int32(Bytes.size())), *Path);
	if (!bWritten)
	{
		UE_LOG(LogHunch, Error, TEXT("%s could not be written."), *Path);
	}
	return bWritten;
}
