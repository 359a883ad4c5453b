#pragma once

#include "CoreMinimal.h"
#include "BehaviorTree/BTService.h"
#include "BehaviorTree/BehaviorTreeTypes.h"
#include "BTService_Hunch.generated.h"

/** Copies the order of the pawn's Hunch Guard to the blackboard. Any key may be None. It keeps no state of its own. */
UCLASS(meta = (DisplayName = "Hunch"))
class HUNCH_API UBTService_Hunch : public UBTService
{
	GENERATED_BODY()

public:
	UBTService_Hunch(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	virtual void InitializeFromAsset(UBehaviorTree& Asset) override;

	/** A Vector: where to Move To. It is cleared while the guard should stand still. */
	UPROPERTY(EditAnywhere, Category = "Blackboard")
	FBlackboardKeySelector GoalKey;

	/** A Vector: where to look. */
	UPROPERTY(EditAnywhere, Category = "Blackboard")
	FBlackboardKeySelector LookPointKey;

	/** A Float: how fast to go, in centimetres a second. */
	UPROPERTY(EditAnywhere, Category = "Blackboard")
	FBlackboardKeySelector SpeedKey;

	/** A Float: 0.5 on turning suspicious, and 1 on turning alert. */
	UPROPERTY(EditAnywhere, Category = "Blackboard")
	FBlackboardKeySelector MeterKey;

	/** An Enum of EHunchAwareness. */
	UPROPERTY(EditAnywhere, Category = "Blackboard")
	FBlackboardKeySelector AwarenessKey;

	/** An Enum of EHunchActivity. */
	UPROPERTY(EditAnywhere, Category = "Blackboard")
	FBlackboardKeySelector ActivityKey;

	/** An Object of the class Actor: whoever is most on its mind, if it has seen them. */
	UPROPERTY(EditAnywhere, Category = "Blackboard")
	FBlackboardKeySelector TargetKey;

	/** An Enum of EHunchChore. A chore that Hunch's components carry out is usually over before the service ticks. */
	UPROPERTY(EditAnywhere, Category = "Blackboard")
	FBlackboardKeySelector ChoreKey;

	/** An Object of the class Actor: the door, the light or the mate of its chore. */
	UPROPERTY(EditAnywhere, Category = "Blackboard")
	FBlackboardKeySelector ChoreActorKey;

protected:
	virtual void TickNode(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory, float DeltaSeconds) override;

private:
	TArray<FBlackboardKeySelector*> GetKeys();
};
