// A stand-in for Unreal's actors and their components. Members with StandIn in their names are for the tests.
#pragma once

#include "core.h"

namespace EEndPlayReason { enum Type { Destroyed }; }
namespace EComponentMobility { enum Type { Static, Stationary, Movable }; }
enum ENetMode { NM_Standalone, NM_DedicatedServer, NM_Client };
enum ECollisionChannel { ECC_WorldDynamic, ECC_Pawn, ECC_Visibility };
enum ECollisionResponse { ECR_Ignore, ECR_Block };

// A replicated property is a function that copies it from the server's object to a client's, and says if it differed.
using FLifetimeProperty = std::pair<std::string, std::function<bool(const UObject &, UObject &)>>;
#define DOREPLIFETIME(Class, Name)                                                                                     \
    OutLifetimeProps.Add({#Name, [](const UObject &From, UObject &To) {                                                \
        auto &Copy = dynamic_cast<Class &>(To).Name;                                                                   \
        const auto &Value = dynamic_cast<const Class &>(From).Name;                                                    \
        return std::memcmp(&Copy, &Value, sizeof Copy) != 0 && (Copy = Value, true);                                   \
    }})

struct FStandInTags {
    std::vector<FName> StandInTags;
    bool StandInHasTag(FName Tag) const {
        return std::any_of(StandInTags.begin(), StandInTags.end(), [&](FName Own) { return !(Own != Tag); });
    }
};

class AActor;
class UDataLayerInstance;
class ULevel {};
class USceneComponent;
class UActorComponent : public UObject, public FStandInTags {
public:
    virtual void BeginPlay() { bStandInPlays = true; }
    virtual void EndPlay(const EEndPlayReason::Type) { bStandInPlays = false; }
    virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty> &) const {}
    bool HasBegunPlay() const { return bStandInPlays; }
    bool IsRegistered() const { return !bStandInGarbage; }
    bool CanEverAffectNavigation() const { return bStandInAffectsNavigation; }
    bool ComponentHasTag(FName Tag) const { return StandInHasTag(Tag); }
    bool GetIsReplicated() const { return bStandInReplicates; }
    AActor *GetOwner() const { return StandInOwner; }
    ENetMode GetNetMode() const;

    static inline TStandInDelegate<UActorComponent *> GlobalCreatePhysicsDelegate;
    AActor *StandInOwner = nullptr;
    bool bStandInPlays = false, bStandInReplicates = false, bStandInAffectsNavigation = true;

protected:
    void SetIsReplicatedByDefault(bool bReplicates) { bStandInReplicates = bReplicates; }
};

class AActor : public UObject, public FStandInTags {
public:
    static UClass *StaticClass() { return nullptr; }
    virtual void CheckForErrors() {}
    FVector GetActorLocation() const { return StandInPlace; }
    FVector GetActorForwardVector() const { return FRotator(0, StandInYaw, 0).Vector(); }
    FRotator GetActorRotation() const { return {0, StandInYaw, 0}; }
    bool TeleportTo(const FVector &Place, const FRotator &Turn) { return StandInPlace = Place, StandInYaw = Turn.Yaw, ++StandInTeleports; }
    FString GetActorNameOrLabel() const { return GetName(); }
    ULevel *GetLevel() const { return StandInLevel; }
    TArray<const UDataLayerInstance *> GetDataLayerInstances() const { return StandInLayers; }
    bool IsNetStartupActor() const { return bStandInIsPlaced; }
    bool IsHidden() const { return bStandInIsHidden; }
    bool ActorHasTag(FName Tag) const { return StandInHasTag(Tag); }
    float GetSimpleCollisionRadius() const { return 42; }
    void AddActorWorldRotation(FRotator Delta) { StandInYaw += Delta.Yaw; }
    void GetAttachedActors(TArray<AActor *> &Out, bool, bool) const { Out = StandInAttached; }
    template <class T, class F> void ForEachComponent(bool, F Visit) const {
        for (const auto &Component : StandInComponents)
            if (T *Found = Cast<T>(Component.get()); IsValid(Found)) Visit(Found);
    }
    template <class T> T *FindComponentByClass() const {
        T *First = nullptr;
        ForEachComponent<T>(false, [&](T *Found) { First = First ? First : Found; });
        return First;
    }

    FVector StandInPlace{0, 0, 0};
    double StandInYaw = 0;
    int StandInTeleports = 0;
    bool bStandInIsPlaced = false, bStandInIsHidden = false;
    std::vector<std::unique_ptr<UActorComponent>> StandInComponents;
    TArray<AActor *> StandInAttached;
    AActor *StandInParent = nullptr;
    ULevel *StandInLevel = nullptr;
    TArray<const UDataLayerInstance *> StandInLayers;
};
class AInfo : public AActor {};

class UPawnMovementComponent : public UActorComponent {
public:
    float GetMaxSpeed() const { return 600; }
    bool IsCrouching() const { return bStandInCrouches; }

    bool bStandInCrouches = false;
};
class UCharacterMovementComponent : public UPawnMovementComponent {
public:
    bool bOrientRotationToMovement = false;
};
class AController : public AActor {};
class APawn : public AActor {
public:
    AController *GetController() const { return StandInController; }
    FVector GetNavAgentLocation() const { return StandInPlace + FVector(0, 0, -90); }
    UPawnMovementComponent *GetMovementComponent() const { return &StandInMovement; }
    void AddMovementInput(FVector Direction, float Scale = 1) { StandInInput = Direction * Scale; }

    // One frame of movement. The Third Person template turns a pawn to its input at 500 degrees a second.
    void StandInMove(double Seconds) {
        const FVector Input = std::exchange(StandInInput, {0, 0, 0});
        StandInPlace = StandInPlace + Input * (600 * Seconds);
        if (!StandInMovement.bOrientRotationToMovement || Input == FVector::ZeroVector) return;
        StandInYaw += std::clamp(std::remainder(Input.Rotation().Yaw - StandInYaw, 360), -500 * Seconds, 500 * Seconds);
    }
    mutable UCharacterMovementComponent StandInMovement;
    FVector StandInInput{0, 0, 0};
    AController *StandInController = nullptr;
};

class USceneComponent : public UActorComponent {
public:
    FVector GetComponentLocation() const { return StandInOwner->StandInPlace; }
    FRotator GetComponentRotation() const { return {StandInPitch, StandInOwner->StandInYaw + StandInYaw, 0}; }
    FVector GetComponentScale() const { return {1, 1, 1}; }
    FVector GetForwardVector() const { return GetComponentRotation().Vector(); }
    void AddWorldRotation(FRotator Delta) { StandInYaw += Delta.Yaw; }
    AActor *GetAttachmentRootActor() const { return StandInOwner->StandInParent ? StandInOwner->StandInParent : StandInOwner; }
    void SetWorldRotation(FRotator To) { StandInPitch = To.Pitch, StandInYaw = To.Yaw - StandInOwner->StandInYaw; }
    FTransform GetComponentTransform() const { return {GetComponentLocation(), GetComponentRotation().Yaw}; }
    bool IsAttachedTo(const USceneComponent *Other) const { return Other == StandInParent; }
    bool IsVisible() const { return bStandInIsVisible; }
    void SetVisibility(bool bIsVisible) { bStandInIsVisible = bIsVisible; }

    struct { FVector Origin{0, 0, 0}, BoxExtent{0, 0, 0}; } Bounds;
    EComponentMobility::Type Mobility = EComponentMobility::Movable;
    double StandInPitch = 0, StandInYaw = 0;
    const USceneComponent *StandInParent = nullptr;
    bool bStandInIsVisible = true;
};

struct FLightingChannels { bool bChannel0 = true, bChannel1 = false, bChannel2 = false; };
inline uint8 GetLightingChannelMaskForStruct(FLightingChannels Of) { return uint8(Of.bChannel0 + 2 * Of.bChannel1 + 4 * Of.bChannel2); }
inline uint8 GetDefaultLightingChannelMask() { return GetLightingChannelMaskForStruct({}); }

// Its collision is the box of its bounds. The defaults are those of a Static Mesh component in a Blueprint.
class UPrimitiveComponent : public USceneComponent {
public:
    bool IsQueryCollisionEnabled() const { return bStandInCollides; }
    ECollisionChannel GetCollisionObjectType() const { return StandInType; }
    ECollisionResponse GetCollisionResponseToChannel(ECollisionChannel Channel) const {
        return Channel == ECC_Visibility && bStandInIsGlass ? ECR_Ignore : ECR_Block;
    }
    bool StandInCrosses(const FVector &From, const FVector &To) const {
        double Enter = 0, Leave = 1;
        for (const auto Axis : {&FVector::X, &FVector::Y, &FVector::Z}) {
            const double Offset = Bounds.Origin.*Axis - From.*Axis, Length = To.*Axis - From.*Axis;
            const double A = (Offset - Bounds.BoxExtent.*Axis) / Length, B = (Offset + Bounds.BoxExtent.*Axis) / Length;
            Enter = std::fmax(Enter, std::fmin(A, B)), Leave = std::fmin(Leave, std::fmax(A, B));
        }
        return Enter <= Leave;
    }

    struct { bool bSimulatePhysics = false; } BodyInstance;
    FLightingChannels LightingChannels;
    bool bOnlyOwnerSee = false;
    ECollisionChannel StandInType = ECC_WorldDynamic;
    bool bStandInCollides = true, bStandInIsGlass = false;
};

// Its intensity is in candelas.
class ULocalLightComponent : public USceneComponent {
public:
    ULocalLightComponent() { StandInAll.push_back(this); }
    ~ULocalLightComponent() override { StandInAll.erase(std::find(StandInAll.begin(), StandInAll.end(), this)); }
    virtual float ComputeLightBrightness() const { return Intensity * 100 * 100; }

    float Intensity = 8, AttenuationRadius = 1000;
    FColor LightColor = FColor::White;
    bool bAffectsWorld = true;
    FLightingChannels LightingChannels;
    static inline std::vector<ULocalLightComponent *> StandInAll;
};
class URectLightComponent : public ULocalLightComponent {};
class UPointLightComponent : public ULocalLightComponent {
public:
    float ComputeLightBrightness() const override { return bUseInverseSquaredFalloff ? Intensity * 100 * 100 : Intensity; }

    bool bUseInverseSquaredFalloff = true;
};
class USpotLightComponent : public UPointLightComponent {
public:
    float InnerConeAngle = 0, OuterConeAngle = 44;
};
template <class T> struct TObjectIterator {
    size_t Index = 0;
    explicit operator bool() const { return Index < T::StandInAll.size(); }
    void operator++() { Index++; }
    T *operator*() const { return T::StandInAll[Index]; }
};
