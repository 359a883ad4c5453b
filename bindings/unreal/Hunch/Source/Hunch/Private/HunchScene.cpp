#include "HunchScene.h"

#include "Components/PrimitiveComponent.h"
#include "Engine/World.h"
#include "EngineUtils.h"
#include "GameFramework/Pawn.h"
#include "HAL/PlatformTime.h"
#include "HunchFixtureComponent.h"
#include "HunchNavMesh.h"
#include "HunchObserverComponent.h"
#include "HunchSettings.h"
#include "HunchStreaming.h"

/** The square centimetres that new things within one cubic metre must cover to be a wall. A pickup has less, and a stack of bricks more. */
static constexpr double HunchLeastWallArea = 5000.0;

FCollisionResponseParams HunchSightResponse()
{
	FCollisionResponseParams Response;
	Response.CollisionResponse.SetResponse(ECC_Pawn, ECR_Ignore);
	return Response;
}

static bool HunchBlocks(const UPrimitiveComponent& Part, ECollisionChannel Channel)
{
	return Part.IsRegistered() && Part.IsQueryCollisionEnabled() &&
		Part.GetCollisionResponseToChannel(Channel) == ECR_Block;
}

static uint64_t HunchWallHash(const UPrimitiveComponent& Part)
{
	return hunch::unreal::mix_place(hunch::unreal::mix_place(1, Part.Bounds.Origin), Part.Bounds.BoxExtent);
}

static FString HunchPartName(const UPrimitiveComponent& Part)
{
	return Part.GetOwner()->GetActorNameOrLabel() + TEXT(".") + Part.GetName();
}

static FString HunchCount(size_t Count, const TCHAR* Noun)
{
	return FString::FromInt(int32(Count)) + TEXT(" ") + Noun + (Count == 1 ? TEXT("") : TEXT("s"));
}

static FString HunchPlaceText(const FVector& Place)
{
	return FString::Printf(TEXT("X=%.0f Y=%.0f Z=%.0f"), Place.X, Place.Y, Place.Z);
}

void FHunchScene::Read(UWorld& World)
{
	Report = FHunchBakeReport();
	Params = FCollisionQueryParams(SCENE_QUERY_STAT(HunchBake), false);
	Walls.clear();
	bFloorWasStreamingIn = IsHunchFloorStreamingIn(World);
	Floor = ReadHunchFloor(World, Report.Floor);
	Sources = {Floor.pieces(), {}, {}, GetDefault<UHunchSettings>()->HashLevelSettings()};
	for (const auto& Link : Floor.links())
	{
		if (!Link.second.is_enabled)
		{
			const hunch::unreal::Point& From = Link.second.from;
			const FString Place = HunchPlaceText(FVector(From.X, From.Y, From.Z));
			Report.Skipped.Add(TEXT("The link at ") + Place + TEXT(": it is disabled"));
		}
	}
	Admit(false);
	ReadSolids(World);
}

void FHunchScene::ReadSolids(UWorld& World)
{
	const UHunchSettings& Settings = *GetDefault<UHunchSettings>();
	const FHunchStreaming Streaming(World);
	std::map<uint64_t, hunch::unreal::Extent> Extents;
	for (TActorIterator<AActor> Actor(&World); Actor; ++Actor)
	{
		const uint64_t Level = Streaming.NameOf(Actor->GetLevel());
		Actor->ForEachComponent<UPrimitiveComponent>(false, [&](const UPrimitiveComponent* Part)
		{
			if (!HunchBlocks(*Part, Settings.SightChannel))
			{
				// The game may yet make it solid.
				AddNewcomer(*Part);
				if (!HunchBlocks(*Part, ECC_Pawn))
				{
					return;
				}
			}
			if (Level != 0)
			{
				Extents[Level].add(Part->Bounds.Origin, Part->Bounds.BoxExtent);
			}
			if (Settings.bBakeWithTraces && Floor.overlaps(Part->Bounds.Origin, Part->Bounds.BoxExtent))
			{
				ReadWall(*Part, Level);
			}
		});
	}
	for (const auto& Entry : Extents)
	{
		Sources.levels.push_back({Entry.first, Entry.second.least, Entry.second.most});
	}
	std::sort(Sources.walls.begin(), Sources.walls.end());
}

void FHunchScene::ReadWall(const UPrimitiveComponent& Part, uint64_t Level)
{
	const bool bBlocksSight = HunchBlocks(Part, GetDefault<UHunchSettings>()->SightChannel);
	if (const TCHAR* Reason = bBlocksSight ? WhySkipped(Part) : TEXT("it does not block the sight channel"))
	{
		Report.Skipped.Add(HunchPartName(Part) + TEXT(": ") + Reason);
		return;
	}
	Report.Walls.Add(HunchPartName(Part));
	const FVector Place = Part.Bounds.Origin;
	Sources.walls.push_back({HunchWallHash(Part), {Place.X, Place.Y, Place.Z}, Level});
	Walls[&Part] = {&Part, Sources.walls.back().hash};
}

const char* FHunchScene::ChangeSince(UWorld& World, const hunch::unreal::Sources& Baked) const
{
	FHunchStreaming Streaming(World);
	const auto MayWallBeUnloaded = [&](const hunch::unreal::Piece& Wall)
	{
		// Walls are read only over the floor, so one is also missing while its floor is.
		const bool bLacksFloor = Sources.floor.size() < Baked.floor.size() && !Floor.overlaps(Wall.place, {});
		return bLacksFloor || Streaming.IsHidden(Wall.level) || !Streaming.IsLoaded(Wall.place);
	};
	const auto MayFloorBeUnloaded = [&](const hunch::unreal::Piece& Piece)
	{
		const auto Hides = [&](const auto& Extent) { return Extent.holds(Piece.place) && Streaming.IsHidden(Extent.level); };
		return bFloorWasStreamingIn || !Streaming.IsLoaded(Piece.place) || std::any_of(Baked.levels.begin(), Baked.levels.end(), Hides);
	};
	return Baked.settings != Sources.settings ? "the bake's settings have changed"
		: hunch::unreal::differ(Baked.floor, Sources.floor, MayFloorBeUnloaded) ? "the navmesh or its links have changed"
		: hunch::unreal::differ(Baked.walls, Sources.walls, MayWallBeUnloaded) ? "a wall has been added, moved or removed"
		: nullptr;
}

/** Why a component that blocks sight is left out of a bake, or null if it is a wall. */
const TCHAR* FHunchScene::WhySkipped(const UPrimitiveComponent& Part) const
{
	const TCHAR* Reason = WhyNoWall(Part);
	return !Reason && Holds(Newcomers, Part) ? TEXT("it is new, and is moving or is too small to hide anyone") : Reason;
}

/**
 * Why a component is not a wall, whatever its size, or null. Being Movable is not reason enough, since every mesh in a
 * Blueprint is Movable by default.
 */
const TCHAR* FHunchScene::WhyNoWall(const UPrimitiveComponent& Part) const
{
	const AActor* Owner = Part.GetOwner();
	if (!Owner)
	{
		return nullptr;
	}
	if (Part.IsEditorOnly() || Owner->IsEditorOnly())
	{
		return TEXT("it is only in the editor");
	}
	if (IsHunchActorAbsentAtStart(*Owner))
	{
		return TEXT("its data layer is not active as the game begins");
	}
	if (Cast<APawn>(Owner) || Cast<APawn>(Part.GetAttachmentRootActor()) || Part.GetCollisionObjectType() == ECC_Pawn)
	{
		return TEXT("it is part of a pawn");
	}
	if (Part.Mobility != EComponentMobility::Movable)
	{
		return nullptr;
	}
	bool bIsDoorOrScreen = false;
	Owner->ForEachComponent<UHunchFixtureComponent>(false, [&](const UHunchFixtureComponent* Fixture)
	{
		bIsDoorOrScreen |= Fixture->Kind == EHunchFixtureKind::Door || Fixture->Kind == EHunchFixtureKind::Screen;
	});
	return bIsDoorOrScreen ? TEXT("it is a Movable part of a door or a screen")
		: Owner->FindComponentByClass<UHunchObserverComponent>() ? TEXT("it is a Movable part of a guard or a camera")
		: !Part.CanEverAffectNavigation() ? TEXT("it is Movable, and does not affect navigation")
		: Part.BodyInstance.bSimulatePhysics ? TEXT("it simulates physics")
		: Moved.Contains(&Part) ? TEXT("it has moved")
		: nullptr;
}

/** Unreal 5 ignores a query's MobilityType, so each component that is hit is judged here. */
bool FHunchScene::IsBlocked(UWorld& World, const FVector& From, const FVector& To)
{
	const ECollisionChannel Channel = GetDefault<UHunchSettings>()->SightChannel;
	// Should the engine report a component that it was told to ignore, the loop must still end.
	const UPrimitiveComponent* Ignored = nullptr;
	FHitResult Hit;
	while (World.LineTraceSingleByChannel(Hit, From, To, Channel, Params, HunchSightResponse()))
	{
		const UPrimitiveComponent* Part = Hit.GetComponent();
		if (!Part || Part == Ignored || !WhySkipped(*Part))
		{
			return true;
		}
		Ignored = Part;
		Params.AddIgnoredComponent(Part);
	}
	return false;
}

hunch::Result<> FHunchScene::Advance(UWorld& World, hunch::unreal::Stage& Stage, double Seconds)
{
	const double Deadline = FPlatformTime::Seconds() + Seconds;
	return Stage.advance_bake<FVector>(
		[&](const FVector& From, const FVector& To) { return IsBlocked(World, From, To); },
		[&] { return FPlatformTime::Seconds() < Deadline; });
}

FHunchBakeReport FHunchScene::Describe(const hunch::unreal::Stage& Stage) const
{
	FHunchBakeReport Described = Report;
	std::vector<hunch::Note> Room;
	const hunch::LevelSummary Level = *Stage.level.summary();
	for (const hunch::Note& Note : *Stage.level.notes(Room))
	{
		const FString Place = HunchPlaceText(Stage.space.outward<FVector>(Note.position));
		if (Note.kind == hunch::NoteKind::Island && Level.island_count > 1)
		{
			Described.Notes.Add(TEXT("An island of ") + HunchCount(Note.count, TEXT("node")) + TEXT(" is at ") + Place);
		}
		else if (Note.kind == hunch::NoteKind::DroppedLink || Note.kind == hunch::NoteKind::CutLink)
		{
			Described.Notes.Add(TEXT("The link at ") + Place + TEXT(" leads off the floor or through a wall"));
		}
	}
	Described.Summary = TEXT("Baked ") + HunchCount(Level.node_count, TEXT("node")) + TEXT(" on ") +
		HunchCount(Level.island_count, TEXT("island")) + TEXT(" from ") + HunchCount(Floor.polygon_count(), TEXT("polygon")) +
		TEXT(", ") + HunchCount(Floor.links().size(), TEXT("link")) + TEXT(" and ") +
		HunchCount(size_t(Report.Walls.Num()), TEXT("wall")) + TEXT(", and skipped ") +
		HunchCount(size_t(Report.Skipped.Num()), TEXT("thing")) + TEXT(".");
	return Described;
}

bool FHunchScene::Poll(UWorld& World)
{
	bool bHasChanged = HasHunchLinkSwitched(World, Floor) || (bFloorWasStreamingIn && !IsHunchFloorStreamingIn(World));
	for (const auto& Entry : Walls)
	{
		const FWall& Wall = Entry.second;
		const UPrimitiveComponent* Part = Wall.Part.Get();
		const bool bIsGone = !Part || !Part->IsRegistered();
		const bool bHasMoved = !bIsGone && Part->Mobility == EComponentMobility::Movable &&
			(HunchWallHash(*Part) != Wall.Hash || !HunchBlocks(*Part, GetDefault<UHunchSettings>()->SightChannel));
		if (bHasMoved && !Moved.Contains(Part))
		{
			Moved.Add(Part);
			UE_LOG(LogHunch, Log, TEXT("%s has moved, so it is no longer a wall. To keep it out of every bake, untick ")
				TEXT("its Can Ever Affect Navigation."), *HunchPartName(*Part));
		}
		bHasChanged |= bIsGone || bHasMoved;
	}
	return bHasChanged;
}

/** A new component may have the address of one that was destroyed. */
bool FHunchScene::Holds(const FWalls& Among, const UPrimitiveComponent& Part)
{
	const auto Found = Among.find(&Part);
	return Found != Among.end() && Found->second.Part.IsValid();
}

void FHunchScene::AddNewcomer(const UPrimitiveComponent& Part)
{
	if (Part.GetOwner() && !Holds(Walls, Part) && !Holds(Newcomers, Part))
	{
		Newcomers[&Part] = {&Part, 0};
	}
}

void FHunchScene::AdmitLevel(const ULevel* Level)
{
	for (auto Next = Newcomers.begin(); Next != Newcomers.end();)
	{
		const UPrimitiveComponent* Part = Next->second.Part.Get();
		const AActor* Owner = Part ? Part->GetOwner() : nullptr;
		Next = !Owner || Owner->GetLevel() == Level ? Newcomers.erase(Next) : std::next(Next);
	}
}

bool FHunchScene::Admit(bool bWaits)
{
	struct FPile
	{
		double Area = 0.0;
		std::vector<const UPrimitiveComponent*> Parts;
	};
	std::map<std::array<double, 3>, FPile> Piles;
	for (auto Next = Newcomers.begin(); Next != Newcomers.end();)
	{
		const UPrimitiveComponent* Part = Next->second.Part.Get();
		if (!Part || !Part->IsRegistered())
		{
			Next = Newcomers.erase(Next);
			continue;
		}
		FWall& Newcomer = (Next++)->second;
		if (!HunchBlocks(*Part, GetDefault<UHunchSettings>()->SightChannel))
		{
			Newcomer.Hash = 0;
			continue;
		}
		const uint64_t Hash = HunchWallHash(*Part);
		const bool bIsStill = Newcomer.Hash != 0 ? Newcomer.Hash == Hash : !bWaits || Part->Mobility != EComponentMobility::Movable;
		// Only the polls are far enough apart to tell whether it moves.
		Newcomer.Hash = bWaits ? Hash : Newcomer.Hash;
		if (bIsStill && !WhyNoWall(*Part))
		{
			const FVector Metres = Part->Bounds.Origin * 0.01, Size = Part->Bounds.BoxExtent * 2.0;
			FPile& Pile = Piles[{std::floor(Metres.X), std::floor(Metres.Y), std::floor(Metres.Z)}];
			Pile.Area += FMath::Max3(Size.X * Size.Y, Size.X * Size.Z, Size.Y * Size.Z);
			Pile.Parts.push_back(Part);
		}
	}
	bool bHasWall = false;
	for (const auto& Entry : Piles)
	{
		for (const UPrimitiveComponent* Part : Entry.second.Parts)
		{
			if (Entry.second.Area >= HunchLeastWallArea)
			{
				Newcomers.erase(Part);
				bHasWall |= Floor.overlaps(Part->Bounds.Origin, Part->Bounds.BoxExtent);
			}
		}
	}
	return bHasWall;
}
