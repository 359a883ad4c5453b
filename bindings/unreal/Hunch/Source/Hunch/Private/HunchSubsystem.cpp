// The subsystem's members, and its work in each frame.

#include "HunchSubsystem.h"

#include "CollisionQueryParams.h"
#include "Components/ActorComponent.h"
#include "Engine/World.h"
#include "GameFramework/Pawn.h"
#include "HunchDrawing.h"
#include "HunchFixtureComponent.h"
#include "HunchLampComponent.h"
#include "HunchMarkerComponent.h"
#include "HunchObserverComponent.h"
#include "HunchSettings.h"
#include "HunchTargetComponent.h"
#include "NavigationSystem.h"

/** The seconds between looks for what the engine does not announce: new lights, switched links, and walls that settle, move or go. */
static constexpr float HunchPollSeconds = 0.25f;

/** The traces in a frame while new walls wait for a bake. */
static constexpr int32 HunchStopgapTraces = 16;

void UHunchSubsystem::Initialize(FSubsystemCollectionBase& Collection)
{
	Super::Initialize(Collection);
	Difficulty = GetDefault<UHunchSettings>()->Difficulty;
	bDrawDebug = GetDefault<UHunchSettings>()->bDrawDebug;
	bDrawOneStorey = GetDefault<UHunchSettings>()->bDrawOneStorey;
	RecordSeconds = GetDefault<UHunchSettings>()->RecordSeconds;
	SceneLights = GetDefault<UHunchSettings>()->SceneLights;
	FWorldDelegates::LevelAddedToWorld.AddUObject(this, &UHunchSubsystem::OnLevelAdded);
	UActorComponent::GlobalCreatePhysicsDelegate.AddUObject(this, &UHunchSubsystem::OnCollisionCreated);
	TraceDelegate.BindUObject(this, &UHunchSubsystem::OnTraceDone);
}

void UHunchSubsystem::Deinitialize()
{
	FWorldDelegates::LevelAddedToWorld.RemoveAll(this);
	UActorComponent::GlobalCreatePhysicsDelegate.RemoveAll(this);
	Members.clear();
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

void UHunchSubsystem::Join(UHunchComponent& Member)
{
	Member.MemberKey = ++LastKey;
	Members[LastKey] = &Member;
}

void UHunchSubsystem::Leave(UHunchComponent& Member)
{
	if (Members.erase(Member.MemberKey) > 0 && Stage.takes_calls())
	{
		Report(Member, Stage.world.remove_member(Member.MemberKey));
	}
	Member.MemberKey = Member.HunchId = 0;
}

UHunchComponent* UHunchSubsystem::FindByKey(uint64 Key) const
{
	const auto Found = Members.find(Key);
	return Found != Members.end() ? Found->second.Get() : nullptr;
}

UHunchComponent* UHunchSubsystem::FindMember(uint64 Id) const
{
	return Id != 0 && Stage.world ? FindByKey(*Stage.world.member_key(Id)) : nullptr;
}

AActor* UHunchSubsystem::FindActor(uint64 Id) const
{
	const UHunchComponent* Member = FindMember(Id);
	return Member ? Member->GetOwner() : nullptr;
}

UHunchComponent* UHunchSubsystem::FindFirstTarget() const
{
	for (const auto& Entry : Members)
	{
		if (UHunchTargetComponent* Found = Cast<UHunchTargetComponent>(Entry.second.Get()))
		{
			return Found;
		}
	}
	return nullptr;
}

/** A name for the library, whose names heed case although Unreal's do not. The text lasts until the next call. */
const TCHAR* UHunchSubsystem::ToLowerCase(FName Name)
{
	Name.ToString(NameBuffer);
	NameBuffer.ToLowerInline();
	return *NameBuffer;
}

hunch::SquadId UHunchSubsystem::FindSquad(FName Squad)
{
	return hunch::SquadId(*Stage.world.find_id(TCHAR_TO_UTF8(ToLowerCase(Squad))));
}

hunch::Result<hunch::SquadId> UHunchSubsystem::JoinSquad(FName Squad)
{
	const FHunchSquadProfile* Profile = GetDefault<UHunchSettings>()->Squads.Find(Squad);
	const hunch::SquadDef Def = Profile ? Profile->ToDef() : hunch::squad_def(hunch::Preset(Difficulty));
	return Stage.world.sync_squad(TCHAR_TO_UTF8(ToLowerCase(Squad)), Def);
}

void UHunchSubsystem::Tick(float DeltaTime)
{
	Super::Tick(DeltaTime);
	// A level with no Hunch components, such as a menu, is never baked.
	if (!IsHunchLoaded() || bHasStopped || Members.empty())
	{
		return;
	}
	// The engine does not announce every navmesh that appears, so look for one every second until there is a level.
	SecondsToRetry -= DeltaTime;
	bMayBeStale |= !Stage.level && !Stage.is_baking() && SecondsToRetry <= 0.0f;
	SecondsToPoll -= DeltaTime;
	if (SecondsToPoll <= 0.0f)
	{
		SecondsToPoll = HunchPollSeconds;
		bMayBeStale |= Scene.Poll(*GetWorld());
		LookForNewWalls(true);
		bLooksForLights = true;
	}
	Bake(GetDefault<UHunchSettings>()->BakeMilliseconds / 1000.0);
	if (Stage.level || Stage.is_poisoned())
	{
		Step(DeltaTime);
	}
}

int32 UHunchSubsystem::GetMaxTraces() const
{
	const UHunchSettings& Settings = *GetDefault<UHunchSettings>();
	return FMath::Max(Settings.MaxTraces, bMayLackWalls && Settings.bBakeWithTraces ? HunchStopgapTraces : 0);
}

bool UHunchSubsystem::IsLink(const FVector& Feet, const FVector& Next) const
{
	// A route joins the nodes that are nearest to a link's ends, and a guard turns a little before it gets to a corner.
	return Scene.Floor.is_crossed(Feet, Next, double(GetDefault<UHunchSettings>()->Spacing) + 75.0, false);
}

bool UHunchSubsystem::IsTeleporter(const FVector& Feet, const FVector& Next) const
{
	// The engine's path has the link's own ends, and height counts double in this reach.
	return Scene.Floor.is_crossed(Feet, Next, 100.0, true);
}

bool UHunchSubsystem::UsesSceneLights() const
{
	const bool bWasLitWithoutThem = bHasOldLightBox || !GetDefault<UHunchSettings>()->bAmbientLightExpectsLamps;
	return SceneLights == EHunchSceneLights::On || (SceneLights == EHunchSceneLights::Automatic && !bWasLitWithoutThem);
}

void UHunchSubsystem::SendLights(bool bFindsNewOnes)
{
	if (bFindsNewOnes && UsesSceneLights())
	{
		Lights.Find(*GetWorld(), Members, LastKey);
	}
	Lights.Send(Stage, UsesSceneLights());
}

void UHunchSubsystem::SendAll()
{
	const UHunchSettings* Settings = GetDefault<UHunchSettings>();
	hunch::WorldDef Def = Settings->ToWorldDef();
	Def.max_rays = uint32(GetMaxTraces());
	ReportOnce(*Settings, Stage.world.sync_world(Def, RecordSeconds), LastSettingsRefusal);
	SendMembers(false);
	SendLights(std::exchange(bLooksForLights, false));
	// The library queues each wrong property once, with the key of the member that has it.
	for (bool bIsDone = false; !bIsDone && Stage.takes_calls();)
	{
		uint64_t Key = 0;
		const hunch::Result<> Problem = Stage.world.take_problem(Key);
		const UObject* Member = FindByKey(Key);
		bIsDone = Report(Member ? *Member : *Settings, Problem);
	}
}

void UHunchSubsystem::SendMembers(bool bOnlyNewOnes)
{
	for (const auto& Entry : Members)
	{
		UHunchComponent* Member = Entry.second.Get();
		if (Member && Stage.takes_calls() && (!bOnlyNewOnes || Member->HunchId == 0))
		{
			ReportOnce(*Member, Member->Send(*this), Member->LastRefusal);
		}
	}
}

void UHunchSubsystem::Step(float Seconds)
{
	if (IsRunning())
	{
		SendAll();
	}
	if (IsRunning())
	{
		StepAndTrace(Seconds);
	}
	bHasStopped = Stage.is_poisoned();
	// From here on the game's code runs, and may spawn or destroy anything. That is why the loop finds each next
	// member by its key, and leaves out members that join meanwhile.
	const uint64 NewestKey = LastKey;
	for (auto Next = Members.begin(); Next != Members.end() && Next->first <= NewestKey;)
	{
		const uint64 Key = Next->first;
		if (UHunchComponent* Member = Next->second.Get())
		{
			Member->Receive(*this, Seconds);
		}
		Next = Members.upper_bound(Key);
	}
	for (size_t Index = 0; IsRunning() && Index < Stage.events().size(); ++Index)
	{
		RaiseEvent(Stage.events()[Index]);
	}
	if (bDrawDebug && IsRunning())
	{
		Draw();
	}
	if (bHasStopped)
	{
		OnPoisoned.Broadcast();
	}
}

void UHunchSubsystem::Draw()
{
	const UHunchComponent* Player = FindFirstTarget();
	const APawn* Pawn = Cast<APawn>(StoreyActor);
	const FVector Place = IsValid(StoreyActor) ? (Pawn ? Pawn->GetNavAgentLocation() : StoreyActor->GetActorLocation())
		: Player ? Player->GetFeet()
		: FVector::ZeroVector;
	const bool bHasStorey = bDrawOneStorey && (IsValid(StoreyActor) || Player);
	DrawHunch(GetWorld(), Stage, bHasStorey ? &Place : nullptr, GetDefault<UHunchSettings>()->StoreyHeight, Lines);
}

void UHunchSubsystem::RaiseEvent(hunch::Event Event)
{
	FHunchEvent Converted;
	Converted.Kind = EHunchEventKind(Event.kind);
	Converted.Cause = EHunchCause(Event.cause);
	Converted.Awareness = EHunchAwareness(Event.awareness);
	Converted.Guard = FindActor(uint64(Event.guard));
	Converted.GuardId = int64(Event.guard);
	Converted.Target = FindActor(uint64(Event.target));
	Converted.Fixture = FindActor(uint64(Event.fixture));
	Converted.Place = Stage.space.outward<FVector>(Event.place);
	Converted.Noise = EHunchNoiseKind(Event.noise);
	Converted.Tag = int32(Event.tag);
	if (Event.kind == hunch::EventKind::PhaseChanged)
	{
		Converted.Phase = EHunchPhase(Event.tag);
	}
	if (Event.kind == hunch::EventKind::Cue)
	{
		Converted.Cue = EHunchCueKind(Event.tag);
		Converted.Room = GetRoomNameAt(Converted.Place);
	}
	if (Event.kind == hunch::EventKind::FoundClue)
	{
		Converted.Clue = EHunchClueKind(Event.tag);
	}
	if (Event.kind == hunch::EventKind::Stranded && Converted.Guard)
	{
		UE_LOG(LogHunch, Warning, TEXT("%s is stranded. Check that the navmesh joins it to the rest of the map at %s."),
			*Converted.Guard->GetActorNameOrLabel(), *Converted.Place.ToString());
	}
	if (UHunchObserverComponent* Observer = Cast<UHunchObserverComponent>(FindMember(uint64(Event.guard))))
	{
		Observer->AnnounceEvent(Converted, FindMember(uint64(Event.target)), FindMember(uint64(Event.fixture)));
	}
	OnEvent.Broadcast(Converted);
}

void UHunchSubsystem::StepAndTrace(float Seconds)
{
	const UHunchSettings& Settings = *GetDefault<UHunchSettings>();
	FCollisionQueryParams Params(SCENE_QUERY_STAT(HunchSight), false);
	for (auto Entry = Members.begin(); GetMaxTraces() > 0 && Entry != Members.end(); ++Entry)
	{
		// A camera's lens is inside its housing, and a pawn is inside its helmet. Neither must block the view.
		const UHunchComponent* Member = Entry->second.Get();
		if (!Member || Cast<UHunchFixtureComponent>(Member) || Cast<UHunchLampComponent>(Member) ||
			Cast<UHunchMarkerComponent>(Member))
		{
			continue;
		}
		Params.AddIgnoredActor(Member->GetOwner());
		if (Cast<APawn>(Member->GetOwner()))
		{
			Member->GetOwner()->GetAttachedActors(Attached, true, true);
			Params.AddIgnoredActors(Attached);
		}
	}
	const FCollisionResponseParams Response = HunchSightResponse();
	const auto Trace = [&](uint32 Ticket, const FVector& From, const FVector& To)
	{
		GetWorld()->AsyncLineTraceByChannel(
			EAsyncTraceType::Test, From, To, Settings.SightChannel, Params, Response, &TraceDelegate, Ticket);
	};
	ReportOnce(*this, Stage.step<FVector>(Seconds, Trace), LastStepRefusal);
}

void UHunchSubsystem::OnTraceDone(const FTraceHandle& Handle, FTraceDatum& Datum)
{
	const hunch::Answer Answer{Datum.UserData, Datum.OutHits.Num() > 0 && Datum.OutHits[0].bBlockingHit ? 1u : 0u};
	if (IsRunning())
	{
		Report(*this, Stage.world.answer_rays({&Answer, 1}));
	}
}

bool UHunchSubsystem::Report(const UObject& Caller, const hunch::Result<>& Result)
{
	if (!Stage.watch(Result))
	{
		UE_LOG(LogHunch, Error, TEXT("%s: %s"), *Caller.GetPathName(), UTF8_TO_TCHAR(Result.message()));
	}
	return bool(Result);
}

/** Reports a call that is made again and again, unless it was refused for the same argument last time. */
void UHunchSubsystem::ReportOnce(const UObject& Caller, const hunch::Result<>& Result, std::string& LastRefusal)
{
	const std::string_view Message = Result.message(), Argument = Message.substr(0, Message.find(':'));
	if (Argument != LastRefusal)
	{
		LastRefusal = Argument;
		Report(Caller, Result);
	}
}
