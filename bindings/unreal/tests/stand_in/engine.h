// A stand-in for Unreal's worlds, traces, NavigationSystem and AIModule.
// Members with StandIn in their names are for the tests.
#pragma once

#include "actors.h"
#include "editor.h"
#include "partition.h"
#include "rendering.h"

#define WITH_RECAST 1
#define ENABLE_DRAW_DEBUG 1
#define RECAST_NULL_AREA 0

namespace EWorldType { enum Type { Game, Editor, PIE }; }
enum class EAsyncTraceType : uint8 { Test };

class UDeveloperSettings : public UObject {
public:
    virtual FName GetCategoryName() const { return {}; }
};
class FSubsystemCollectionBase {};
class UTickableWorldSubsystem : public UObject {
public:
    virtual void Initialize(FSubsystemCollectionBase &) {}
    virtual void Deinitialize() {}
    virtual void OnWorldBeginPlay(UWorld &) {}
    virtual void Tick(float) {}
    virtual TStatId GetStatId() const = 0;

protected:
    virtual bool DoesSupportWorldType(const EWorldType::Type) const { return true; }
};

// It has no MobilityType, because Unreal 5 ignores that.
struct FCollisionQueryParams {
    FCollisionQueryParams() = default;
    FCollisionQueryParams(FName, bool) {}
    void AddIgnoredActor(const AActor *Actor) { StandInIgnore(Actor); }
    void AddIgnoredActors(const TArray<AActor *> &Actors) { for (const AActor *Actor : Actors) StandInIgnore(Actor); }
    void AddIgnoredComponent(const UPrimitiveComponent *Component) { StandInIgnore(Component); }

    void StandInIgnore(const UObject *Object) { StandInIgnored.push_back(Object); }
    bool StandInIgnores(const UObject *Object) const { return std::count(StandInIgnored.begin(), StandInIgnored.end(), Object); }
    std::vector<const UObject *> StandInIgnored;
};
struct FCollisionResponseParams {
    struct {
        void SetResponse(ECollisionChannel Channel, ECollisionResponse Response) { StandInResponses[Channel] = Response; }
        ECollisionResponse StandInResponses[3] = {ECR_Block, ECR_Block, ECR_Block};
    } CollisionResponse;
};
struct FHitResult {
    bool bBlockingHit = false;
    UPrimitiveComponent *StandInComponent = nullptr;
    UPrimitiveComponent *GetComponent() const { return StandInComponent; }
};
struct FTraceHandle {};
struct FTraceDatum {
    uint32 UserData;
    TArray<FHitResult> OutHits;
};
using FTraceDelegate = TStandInDelegate<const FTraceHandle &, FTraceDatum &>;

using NavNodeRef = uint64;
struct FNavPoly { NavNodeRef Ref; };
struct dtOffMeshConnection {
    double pos[6];
    bool bStandInBothWays, bStandInIsEnabled = true;
    uint32 StandInArea = 63;
    bool getBiDirectional() const { return bStandInBothWays; }
};
struct dtPoly {
    unsigned short verts[6] = {0, 1, 2, 3};
    unsigned char vertCount = 4;
};
struct dtPolyDetail {
    unsigned short vertBase = 0, triBase = 0;
    unsigned char vertCount = 0, triCount = 4;
};
struct dtMeshTile {
    dtPoly polys[1];
    dtPolyDetail detailMeshes[1];
    double detailVerts[3];
    unsigned char detailTris[16] = {0, 1, 4, 0, 1, 2, 4, 0, 2, 3, 4, 0, 3, 0, 4, 0};
};
struct dtNavMesh {
    // A polygon that has a peak has a detail mesh of four triangles, which meet there.
    void getTileAndPolyByRefUnsafe(NavNodeRef Ref, const dtMeshTile **Tile, const dtPoly **Poly) const {
        const auto Peak = StandInPeaks.find(Ref);
        StandInTile.detailMeshes[0].vertCount = Peak != StandInPeaks.end();
        if (Peak != StandInPeaks.end()) {
            double *Out = StandInTile.detailVerts;
            Out[0] = -Peak->second.X, Out[1] = Peak->second.Z, Out[2] = -Peak->second.Y;
        }
        *Tile = &StandInTile, *Poly = StandInTile.polys;
    }
    mutable dtMeshTile StandInTile;
    std::map<NavNodeRef, FVector> StandInPeaks;
    std::map<NavNodeRef, dtOffMeshConnection> StandInLinks;
    const dtOffMeshConnection *getOffMeshConnectionByRef(NavNodeRef Ref) const {
        return StandInLinks.count(Ref) ? &StandInLinks.at(Ref) : nullptr;
    }
};
inline FVector Recast2UnrealPoint(const double *Point) { return {-Point[0], -Point[2], Point[1]}; }
class UNavArea : public UObject {
public:
    float DefaultCost = 1;
};
class ANavigationData : public AActor {
public:
    const UClass *GetAreaClass(int32 Area) const { return StandInAreas.count(Area) ? StandInAreas.at(Area) : nullptr; }

    std::map<int32, const UClass *> StandInAreas;
};
// Each tile has one polygon, which is next to every link.
class ARecastNavMesh : public ANavigationData {
public:
#if UE_VERSION_OLDER_THAN(5, 5, 0)
    using FTile = int32;
    int32 GetNavMeshTilesCount() const { return int32(StandInTiles.size()); }
#else
    enum class FTile {};
    void GetAllNavMeshTiles(TArray<FTile> &Out) const {
        for (size_t Index = 0; Index < StandInTiles.size(); Index++) Out.Add(FTile(Index));
    }
#endif
    FBox GetNavMeshTileBounds(FTile Tile) const { return {!StandInTiles[size_t(Tile)].empty()}; }
    bool GetPolysInTile(FTile Tile, TArray<FNavPoly> &Out) const { return Out.Add({NavNodeRef(Tile)}), true; }
    bool GetPolyVerts(NavNodeRef Ref, TArray<FVector> &Out) const {
        for (const FVector &Corner : StandInTiles[Ref]) Out.Add(Corner);
        return true;
    }
    bool GetPolyNeighbors(NavNodeRef, TArray<NavNodeRef> &Out) const {
        for (const auto &Link : StandInDetour.StandInLinks) Out.Add(Link.first);
        return Out.Add(0), true;
    }
    uint32 GetPolyAreaID(NavNodeRef Ref) const {
        const dtOffMeshConnection *Link = StandInDetour.getOffMeshConnectionByRef(Ref);
        return Link && Link->bStandInIsEnabled ? Link->StandInArea : RECAST_NULL_AREA;
    }
    const dtNavMesh *GetRecastMesh() const { return &StandInDetour; }

    std::vector<std::vector<FVector>> StandInTiles;
    dtNavMesh StandInDetour;
};
#if !UE_VERSION_OLDER_THAN(5, 5, 0)
using FNavTileRef = ARecastNavMesh::FTile;
#endif
class UNavigationSystemV1 {
public:
    ANavigationData *GetDefaultNavDataInstance() const { return &StandInNavMesh; }
    static bool IsNavigationBeingBuilt(UWorld *World);
    TStandInDelegate<ANavigationData *> OnNavigationGenerationFinishedDelegate;

    mutable ARecastNavMesh StandInNavMesh;
    bool bStandInBuilds = false;
};

class ULevelStreaming : public UObject {
public:
    bool IsLevelVisible() const { return bStandInIsVisible; }
    bool ShouldBeVisible() const { return bStandInIsVisible && !bStandInIsBeingHidden; }
    ULevel *GetLoadedLevel() const { return bStandInIsVisible ? &StandInLevel : nullptr; }
    FName GetWorldAssetPackageFName() const { return StandInPackage; }

    FName PackageNameToLoad, StandInPackage;
    mutable ULevel StandInLevel;
    bool bStandInIsVisible = true, bStandInIsBeingHidden = false;
};
class UWorldPartitionLevelStreamingDynamic : public ULevelStreaming {};
class UWorld {
public:
    template <class T> static T *GetSubsystem(const UWorld *World) {
        if (!World) return nullptr;
        if constexpr (std::is_same_v<T, UWorldPartitionSubsystem>) return &World->StandInCells;
        else if constexpr (std::is_same_v<T, FStandInDataLayers>) return &World->StandInLayers;
        else return Cast<T>(World->StandInSubsystem);
    }
    static FString RemovePIEPrefix(const FString &Source) {
        std::wstring Text = Source.Text;
        const size_t Start = Text.find(L"UEDPIE_");
        if (Start != Text.npos) Text.erase(Start, Text.find(L'_', Start + 7) + 1 - Start);
        return Text.c_str();
    }
    FString GetMapName() const { return L"UEDPIE_0_Hall"; }
    ENetMode GetNetMode() const { return StandInNetMode; }
    bool IsGameWorld() const { return !bStandInIsEditor; }
    bool IsPartitionedWorld() const { return bStandInIsPartitioned; }
    UWorldPartition *GetWorldPartition() { return &StandInPartition; }
    const TArray<ULevelStreaming *> &GetStreamingLevels() const { return StandInLevels; }
    // StandInWall is geometry that no component stands for. Of several hits, this gives any one.
    bool LineTraceSingleByChannel(FHitResult &Hit, const FVector &Start, const FVector &End, ECollisionChannel Channel,
                                  const FCollisionQueryParams &Params, const FCollisionResponseParams &Response) const {
        Hit = {StandInWall && StandInWall(Start, End)};
        for (UPrimitiveComponent *Box : StandInBoxes) {
            if (IsValid(Box) && Box->bStandInCollides && Box->GetCollisionResponseToChannel(Channel) == ECR_Block &&
                Response.CollisionResponse.StandInResponses[Box->StandInType] == ECR_Block &&
                !Params.StandInIgnores(Box) && !Params.StandInIgnores(Box->GetOwner()) && Box->StandInCrosses(Start, End))
                Hit = {true, Box};
        }
        return Hit.bBlockingHit;
    }
    FTraceHandle AsyncLineTraceByChannel(EAsyncTraceType, const FVector &Start, const FVector &End,
                                         ECollisionChannel Channel, const FCollisionQueryParams &Params,
                                         const FCollisionResponseParams &Response, const FTraceDelegate *Delegate,
                                         uint32 UserData) {
        FTraceDatum Datum{UserData, {}};
        if (FHitResult Hit; LineTraceSingleByChannel(Hit, Start, End, Channel, Params, Response)) Datum.OutHits.Add(Hit);
        StandInTraces.push_back([Done = *Delegate, Datum]() mutable { Done.Broadcast({}, Datum); });
        return {};
    }

    UObject *StandInSubsystem = nullptr;
    UNavigationSystemV1 StandInNavigation;
    std::function<bool(const FVector &, const FVector &)> StandInWall;
    std::vector<std::unique_ptr<AActor>> StandInActors;
    std::vector<UPrimitiveComponent *> StandInBoxes;
    ENetMode StandInNetMode = NM_Standalone;
    bool bStandInIsEditor = false, bStandInIsPartitioned = false;
    UWorldPartition StandInPartition;
    mutable UWorldPartitionSubsystem StandInCells;
    mutable FStandInDataLayers StandInLayers;
    TArray<ULevelStreaming *> StandInLevels;
    std::vector<std::function<void()>> StandInTraces;
    mutable int StandInDrawn = 0;
    mutable double StandInHighest = 0;
};
inline ENetMode UActorComponent::GetNetMode() const { return GetWorld()->GetNetMode(); }
inline bool UNavigationSystemV1::IsNavigationBeingBuilt(UWorld *World) { return World->StandInNavigation.bStandInBuilds; }
inline FStandInDataLayers *FStandInDataLayers::GetDataLayerManager(const UWorld *World) { return &World->StandInLayers; }
struct FWorldDelegates { static inline TStandInDelegate<ULevel *, UWorld *> LevelAddedToWorld; };
template <class T> class TActorIterator {
    const UWorld *World;
    size_t Index = size_t(-1);

public:
    explicit TActorIterator(const UWorld *In) : World(In) { ++*this; }
    explicit operator bool() const { return Index < World->StandInActors.size(); }
    void operator++() { do Index++; while (*this && !IsValid(operator->())); }
    T *operator->() const { return Cast<T>(World->StandInActors[Index].get()); }
};
struct FNavigationSystem {
    template <class T> static T *GetCurrent(UWorld *World) { return &World->StandInNavigation; }
};
inline void DrawDebugLine(const UWorld *World, const FVector &From, const FVector &, const FColor &) {
    World->StandInDrawn++;
    World->StandInHighest = std::max(World->StandInHighest, From.Z);
}
inline void DrawDebugPoint(const UWorld *World, const FVector &, float, const FColor &) { World->StandInDrawn++; }

class UBehaviorTree;
class UBlackboardData {};
struct FBlackboardKeySelector {
    FName SelectedKeyName;
    void AddVectorFilter(UObject *, FName) {}
    void AddFloatFilter(UObject *, FName) {}
    void AddEnumFilter(UObject *, FName, UEnum *) {}
    void AddObjectFilter(UObject *, FName, UClass *) {}
    void AllowNoneAsValue(bool) {}
    void ResolveSelectedKey(const UBlackboardData &) {}
};
class UBlackboardComponent {
public:
    void SetValueAsVector(const FName &Key, FVector Value) { StandInVectors[Key] = Value; }
    void SetValueAsFloat(const FName &Key, float Value) { StandInNumbers[Key] = Value; }
    void SetValueAsEnum(const FName &Key, uint8 Value) { StandInNumbers[Key] = Value; }
    void SetValueAsObject(const FName &Key, UObject *Value) { StandInObjects[Key] = Value; }
    void ClearValue(const FName &Key) { StandInVectors.erase(Key); }

    std::map<FName, FVector> StandInVectors;
    std::map<FName, float> StandInNumbers;
    std::map<FName, UObject *> StandInObjects;
};
namespace EPathFollowingStatus { enum Type { Idle, Waiting, Paused, Moving }; }
// A move lasts until a test ends it.
class AAIController : public AController {
public:
    APawn *GetPawn() const { return StandInPawn; }
    void MoveToLocation(const FVector &Destination, float, bool) { StandInMoves.push_back(Destination), bStandInMoves = true; }
    EPathFollowingStatus::Type GetMoveStatus() const {
        return bStandInMoves ? EPathFollowingStatus::Moving : EPathFollowingStatus::Idle;
    }
    FVector GetImmediateMoveDestination() const { return StandInMoves.back(); }
    void StopMovement() { bStandInMoves = false; }

    std::vector<FVector> StandInMoves;
    bool bStandInMoves = false;
    APawn *StandInPawn = nullptr;
};
class UBehaviorTreeComponent {
public:
    AAIController *GetAIOwner() { return &StandInController; }
    UBlackboardComponent *GetBlackboardComponent() { return &StandInBlackboard; }

    AAIController StandInController;
    UBlackboardComponent StandInBlackboard;
};
class UBTService : public UObject {
public:
    UBTService(const FObjectInitializer &) {}
    virtual void InitializeFromAsset(UBehaviorTree &) {}
    UBlackboardData *GetBlackboardAsset() const { return nullptr; }
    void StandInTick(UBehaviorTreeComponent &Tree) { TickNode(Tree, nullptr, 0); }

protected:
    virtual void TickNode(UBehaviorTreeComponent &, uint8 *, float) {}
    FString NodeName;
    float Interval = 0, RandomDeviation = 0;
    bool bNotifyTick = false, bCallTickOnSearchStart = false;
};
