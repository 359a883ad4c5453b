#pragma once

#include "CoreMinimal.h"
#include "Engine/World.h"
#include "HunchBakeReport.h"
#include "HunchNative.h"
#include "HunchScene.h"
#include "HunchSceneLights.h"
#include "HunchTypes.h"
#include "Subsystems/WorldSubsystem.h"
#include "WorldCollision.h"
#include "HunchSubsystem.generated.h"

class AActor;
class ANavigationData;
class UActorComponent;
class UHunchComponent;
class ULevel;

/**
 * Bakes a game's level, and steps its guards after physics. Commands may be given before the bake is done. A call that
 * is refused logs why, and returns false.
 */
UCLASS()
class HUNCH_API UHunchSubsystem : public UTickableWorldSubsystem
{
	GENERATED_BODY()

public:
	virtual void Initialize(FSubsystemCollectionBase& Collection) override;
	virtual void Deinitialize() override;
	virtual void OnWorldBeginPlay(UWorld& InWorld) override;
	virtual void Tick(float DeltaTime) override;
	virtual TStatId GetStatId() const override;

	/** The difficulty of guards and squads that have no profile. It starts as the project's setting. */
	UPROPERTY(BlueprintReadWrite, Category = "Hunch")
	EHunchPreset Difficulty = EHunchPreset::Normal;

	/** Whether to draw sight zones, routes, noises, fixtures, rooms and belief. It starts as the project's setting. */
	UPROPERTY(BlueprintReadWrite, Category = "Hunch")
	bool bDrawDebug = false;

	/** Whether the drawing shows only one storey. It starts as the project's setting. */
	UPROPERTY(BlueprintReadWrite, Category = "Hunch")
	bool bDrawOneStorey = false;

	/** The actor whose storey is drawn. With none, it is the first Hunch Target's. */
	UPROPERTY(BlueprintReadWrite, Category = "Hunch")
	TObjectPtr<AActor> StoreyActor = nullptr;

	/** The seconds of play that it keeps for SaveRecording, or 0 for none. It starts as the project's setting. */
	UPROPERTY(BlueprintReadWrite, Category = "Hunch")
	float RecordSeconds = 0.0f;

	/** Whether the map's point, spot and rect lights count as lamps. It starts as the project's setting. */
	UPROPERTY(BlueprintReadWrite, Category = "Hunch")
	EHunchSceneLights SceneLights = EHunchSceneLights::Automatic;

	/** A bake is done, and the guards are on the new level. It is raised for the quick first draft too. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchPlainEvent OnBakeFinished;

	/** A bug in Hunch has stopped this world. Its guards stand still, and the game carries on. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchPlainEvent OnPoisoned;

	/** Anything has happened, including events of no one guard and those of guards that have no component. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchAnyEvent OnEvent;

	/** Whether the level is baked and the guards are thinking. */
	UFUNCTION(BlueprintPure, Category = "Hunch")
	bool IsRunning() const { return Stage.is_running(); }

	/** How far the latest bake has got, from 0 to 1. */
	UFUNCTION(BlueprintPure, Category = "Hunch")
	float GetBakeProgress() const { return Stage.progress(); }

	/** What the latest full bake took as floor and as wall, and what it left out and why. */
	UFUNCTION(BlueprintPure, Category = "Hunch")
	FHunchBakeReport GetBakeReport() const { return BakeReport; }

	/** Whether the navmesh, a link or a wall has been seen to change since the guards' level was baked. */
	UFUNCTION(BlueprintPure, Category = "Hunch")
	bool IsBakeStale() const { return bIsStale; }

	/** Does the rest of the bake at once, as behind a loading screen. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	void FinishBake();

	/** Bakes again, as after adding instances to a mesh. Guards carry on meanwhile, and keep what they know. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	void Rebake();

	/** Makes a noise. Range is how far a default guard hears it in the open: about 1500 cm for a bottle. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	bool MakeNoise(FVector Place, float Range = 1500.0f, EHunchNoiseKind Kind = EHunchNoiseKind::Distraction,
		int32 Tag = 0);

	/** Alerts every guard of a squad to an intruder near a place. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	bool RaiseAlarm(FName Squad, FVector Place);

	/** Ends all of a squad's hunts, and makes its guards unaware. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	bool CallOff(FName Squad);

	/** How alarmed a squad is, and the seconds until that would fall with no more news. On Event tells of each change. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	EHunchPhase GetPhase(FName Squad, float& SecondsLeft);

	/** What a squad has learnt of its targets. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	bool GetHabits(FName Squad, TArray<FHunchHabit>& Habits);

	/** Makes a squad forget what it has learnt. Its hunts go on. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	bool ForgetHabits(FName Squad);

	/**
	 * The light, from 0 to 1, on someone whose feet are at a place, as for a stealth meter. It is 0 until the level is
	 * baked.
	 */
	UFUNCTION(BlueprintPure, Category = "Hunch")
	float GetLightAt(FVector Place);

	/** The name that a Hunch Marker gives to the room that holds a place. It is empty if there is none. */
	UFUNCTION(BlueprintPure, Category = "Hunch")
	FString GetRoomNameAt(FVector Place);

	/**
	 * A squad's probability that whoever it hunts is in the room, or the rooms, with this name. It is 0 until the level
	 * is baked.
	 */
	UFUNCTION(BlueprintPure, Category = "Hunch")
	float GetBeliefInRoom(const FString& Room, FName Squad);

	/** Finishes any bake, and gives all that the guards know and plan. It holds no actor's transform or properties. */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	bool SaveState(TArray<uint8>& Bytes);

	/**
	 * Finishes any bake, and goes on from what SaveState gave. Spawn your actors and put them back first, since a saved
	 * guard or target that has no component is dropped. Damaged bytes are refused, and the guards carry on.
	 */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	bool RestoreState(const TArray<uint8>& Bytes);

	/**
	 * Writes the recording so far to a file, by convention NAME.hunchrecording, for the command `hunch replay`.
	 * Recording goes on. After OnPoisoned, send this file with your bug report.
	 */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	bool SaveRecording(const FString& Path);

	/**
	 * Finishes any bake, writes PATH.hunchlevel and PATH.hunchsave for the command `hunch check`, and logs that command.
	 * A relative path is taken from Saved/Hunch, and an empty one is the map's name. The console has Hunch.SaveForCheck.
	 */
	UFUNCTION(BlueprintCallable, Category = "Hunch")
	bool SaveForCheck(const FString& Path, FString& CommandLine);

	/** For C++: the library's world, and the space that converts to it. Use the world only while IsRunning. */
	hunch::unreal::Stage& GetStage() { return Stage; }

	/** Gives the squad of that name, which is added if it is new, and sends it its profile or the difficulty. */
	hunch::Result<hunch::SquadId> JoinSquad(FName Squad);

	/** The component that has an id, or its actor. They are null if no component has that id. */
	UHunchComponent* FindMember(uint64 Id) const;
	AActor* FindActor(uint64 Id) const;

	/** The Hunch Target that began play first, which is the player in most games, or null. */
	UHunchComponent* FindFirstTarget() const;

	/** Whether the way from a guard's feet to the next corner of its route is a link of the navmesh, other than a teleporter. */
	bool IsLink(const FVector& Feet, const FVector& Next) const;

	/** Whether the way from a pawn's feet to the next point of the engine's own path is a teleporter. */
	bool IsTeleporter(const FVector& Feet, const FVector& Next) const;

	/** Runs `Call` on the stage of the caller's world. If it is refused, the log names the caller. */
	template <class FCall>
	static bool Command(const UObject& Caller, FCall Call)
	{
		UHunchSubsystem* Hunch = UWorld::GetSubsystem<UHunchSubsystem>(Caller.GetWorld());
		return Hunch && Hunch->PrepareForCommand(Caller) && Hunch->Report(Caller, Call(Hunch->Stage));
	}

	void Join(UHunchComponent& Member);
	void Leave(UHunchComponent& Member);

	/** Is called by a light box that release 0.1.0 saved, whose shadow the map's lights must not fill by surprise. */
	void NoteOldLightBox() { bHasOldLightBox = true; }

protected:
	virtual bool DoesSupportWorldType(const EWorldType::Type WorldType) const override;

private:
	UFUNCTION()
	void OnNavMeshBuilt(ANavigationData* NavData);
	void OnLevelAdded(ULevel* Level, UWorld* ToWorld);
	void OnCollisionCreated(UActorComponent* Component);

	bool Report(const UObject& Caller, const hunch::Result<>& Result);
	void ReportOnce(const UObject& Caller, const hunch::Result<>& Result, std::string& LastRefusal);
	bool PrepareForCommand(const UObject& Caller);
	bool NameMembers();
	static bool SaveBytes(const TArray<uint8>& Bytes, const FString& Path);
	UHunchComponent* FindByKey(uint64 Key) const;
	hunch::SquadId FindSquad(FName Squad);
	const TCHAR* ToLowerCase(FName Name);
	void Bake(double Seconds);
	void LookForNewWalls(bool bWaits);
	bool NeedsBake();
	hunch::Result<> BeginBake(hunch::unreal::Space Space, bool bMayDraft);
	bool TakeAsset(const hunch::unreal::Space& Space);
	void EndBake();
	hunch::unreal::Space ChooseSpace() const;
	int32 GetMaxTraces() const;
	bool UsesSceneLights() const;
	void SendLights(bool bFindsNewOnes);
	void SendAll();
	void SendMembers(bool bOnlyNewOnes);
	void Step(float Seconds);
	void StepAndTrace(float Seconds);
	void Draw();
	void RaiseEvent(hunch::Event Event);
	void OnTraceDone(const FTraceHandle& Handle, FTraceDatum& Datum);

	hunch::unreal::Stage Stage;
	/** The components by their keys. Keys count up, so this is also the order in which they began play. */
	std::map<uint64, TWeakObjectPtr<UHunchComponent>> Members;
	uint64 LastKey = 0;
	FTraceDelegate TraceDelegate;
	std::string LastBakeRefusal, LastSettingsRefusal, LastStepRefusal;
	/** Buffers that are kept so that a frame need not allocate. */
	FString NameBuffer;
	std::vector<hunch::Line> Lines;
	TArray<AActor*> Attached;

	FHunchSceneLights Lights;
	float SecondsToPoll = 0.0f;
	bool bLooksForLights = true;
	bool bHasOldLightBox = false;

	FHunchScene Scene;
	/** What the level was baked from, or is being baked from. */
	hunch::unreal::Sources Baked;
	FHunchBakeReport BakeReport;
	float SecondsToRetry = 0.0f;
	/** The scene is to be read again, and compared with Baked. */
	bool bMayBeStale = true;
	bool bIsStale = false;
	/** The map may have walls that the level will know only after a bake. Traces stand in for them meanwhile. */
	bool bMayLackWalls = false;
	/** OnBakeFinished is yet to be raised for the level. */
	bool bLevelIsNew = false;
	bool bBakeIsForced = false;
	bool bIsDraft = false;
	bool bHasStopped = false;
};
