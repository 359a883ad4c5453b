// The same for Engine, NavigationSystem and AIModule. Members with StandIn in their names are for the tests.
#pragma once

#include "core.h"

#define WITH_RECAST 1
#define ENABLE_DRAW_DEBUG 1

namespace EEndPlayReason { enum Type { Destroyed }; }
namespace EWorldType { enum Type { Game, Editor, PIE }; }
enum ENetMode { NM_Standalone, NM_Client };
enum ECollisionChannel { ECC_Pawn, ECC_Visibility };
enum ECollisionResponse { ECR_Ignore, ECR_Block };
enum class EQueryMobilityType { Any, Static };
enum class EAsyncTraceType : uint8 { Test };

class AActor : public UObject {
public:
    static UClass *StaticClass() { return nullptr; }
    FVector GetActorLocation() const { return StandInPlace; }
    FVector GetActorForwardVector() const {
        return {std::cos(StandInYaw / 180 * M_PI), std::sin(StandInYaw / 180 * M_PI), 0};
    }
    bool IsNetStartupActor() const { return bStandInIsPlaced; }
    float GetSimpleCollisionRadius() const { return 42; }
    void AddActorWorldRotation(FRotator Delta) { StandInYaw += Delta.Yaw; }
    template <class T> T *FindComponentByClass() const { return Cast<T>(StandInComponent.get()); }

    FVector StandInPlace{0, 0, 0};
    double StandInYaw = 0;
    bool bStandInIsPlaced = false;
    std::unique_ptr<UObject> StandInComponent;
};
class UPawnMovementComponent {
public:
    float GetMaxSpeed() const { return 600; }
    bool IsCrouching() const { return bStandInCrouches; }

    bool bStandInCrouches = false;
};
class APawn : public AActor {
public:
    FVector GetNavAgentLocation() const { return StandInPlace + FVector(0, 0, -90); }
    UPawnMovementComponent *GetMovementComponent() const { return &StandInMovement; }
    void AddMovementInput(FVector Direction, float Scale = 1) { StandInInput = Direction * Scale; }

    mutable UPawnMovementComponent StandInMovement;
    FVector StandInInput{0, 0, 0};
};
class USceneComponent : public UObject {
public:
    virtual void BeginPlay() {}
    virtual void EndPlay(const EEndPlayReason::Type) {}
    AActor *GetOwner() const { return StandInOwner; }
    ENetMode GetNetMode() const { return NM_Standalone; }
    FVector GetComponentLocation() const { return StandInOwner->StandInPlace; }
    FRotator GetComponentRotation() const { return {StandInPitch, StandInOwner->StandInYaw + StandInYaw, 0}; }
    FVector GetComponentScale() const { return {1, 1, 1}; }
    FVector GetForwardVector() const {
        const double Pitch = StandInPitch / 180 * M_PI, Yaw = GetComponentRotation().Yaw / 180 * M_PI;
        return {std::cos(Pitch) * std::cos(Yaw), std::cos(Pitch) * std::sin(Yaw), std::sin(Pitch)};
    }
    void AddWorldRotation(FRotator Delta) { StandInYaw += Delta.Yaw; }

    // The plugin does not use this. It is here because Unreal refuses a local variable that hides it.
    FBox Bounds{};
    AActor *StandInOwner = nullptr;
    double StandInPitch = 0, StandInYaw = 0;
};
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

struct FCollisionQueryParams {
    FCollisionQueryParams(FName, bool) {}
    void AddIgnoredActor(const AActor *) {}
    EQueryMobilityType MobilityType = EQueryMobilityType::Any;
};
struct FCollisionResponseParams {
    struct { void SetResponse(ECollisionChannel, ECollisionResponse) {} } CollisionResponse;
};
struct FHitResult { bool bBlockingHit; };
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
    bool bStandInBothWays;
    bool getBiDirectional() const { return bStandInBothWays; }
};
struct dtNavMesh {
    std::map<NavNodeRef, dtOffMeshConnection> StandInLinks;
    const dtOffMeshConnection *getOffMeshConnectionByRef(NavNodeRef Ref) const {
        return StandInLinks.count(Ref) ? &StandInLinks.at(Ref) : nullptr;
    }
};
inline FVector Recast2UnrealPoint(const double *Point) { return {-Point[0], -Point[2], Point[1]}; }
class ANavigationData : public AActor {};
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
    TStandInDelegate<ANavigationData *> OnNavigationGenerationFinishedDelegate;

    mutable ARecastNavMesh StandInNavMesh;
};

class UWorld {
public:
    template <class T> static T *GetSubsystem(const UWorld *World) {
        return World ? Cast<T>(World->StandInSubsystem) : nullptr;
    }
    static FString RemovePIEPrefix(const FString &Source) {
        std::wstring Text = Source.Text;
        const size_t Start = Text.find(L"UEDPIE_");
        if (Start != Text.npos) Text.erase(Start, Text.find(L'_', Start + 7) + 1 - Start);
        return Text.c_str();
    }
    bool LineTraceTestByChannel(const FVector &Start, const FVector &End, ECollisionChannel,
                                const FCollisionQueryParams &Params, const FCollisionResponseParams &) const {
        return (StandInWall && StandInWall(Start, End)) ||
               (bStandInSmoke && Params.MobilityType == EQueryMobilityType::Any);
    }
    FTraceHandle AsyncLineTraceByChannel(EAsyncTraceType, const FVector &Start, const FVector &End,
                                         ECollisionChannel Channel, const FCollisionQueryParams &Params,
                                         const FCollisionResponseParams &Response, const FTraceDelegate *Delegate,
                                         uint32 UserData) {
        FTraceDatum Datum{UserData, {}};
        if (LineTraceTestByChannel(Start, End, Channel, Params, Response)) Datum.OutHits.Add({true});
        StandInTraces.push_back([Done = *Delegate, Datum]() mutable { Done.Broadcast({}, Datum); });
        return {};
    }

    UObject *StandInSubsystem = nullptr;
    UNavigationSystemV1 StandInNavigation;
    std::function<bool(const FVector &, const FVector &)> StandInWall;
    bool bStandInSmoke = false;
    std::vector<std::function<void()>> StandInTraces;
    mutable int StandInDrawn = 0;
};
struct FNavigationSystem {
    template <class T> static T *GetCurrent(UWorld *World) { return &World->StandInNavigation; }
};
inline void DrawDebugLine(const UWorld *World, const FVector &, const FVector &, const FColor &) {
    World->StandInDrawn++;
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
class AAIController {
public:
    APawn *GetPawn() const { return StandInPawn; }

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
