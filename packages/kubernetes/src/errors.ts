// The engine copies an error that holds a secret, and the copy keeps only its `name` and message.

/** The object exists, and the inventory policy does not let this inventory change or delete it. */
export class PolicyRefusal extends Error {
  override readonly name: string = "PolicyRefusal";
}

/** Another field manager has set fields that the manifest sets differently. */
export class FieldConflict extends Error {
  override readonly name: string = "FieldConflict";
}

/** The object was applied, and its status is Failed. */
export class ReconcileFailed extends Error {
  override readonly name: string = "ReconcileFailed";
}

/** The object was applied or deleted, and was not Current or gone within the timeout given. */
export class ReconcileTimeout extends Error {
  override readonly name: string = "ReconcileTimeout";
}

/** The inventory cannot be used: it is damaged, too large, of a newer format or has another id. */
export class InventoryError extends Error {
  override readonly name: string = "InventoryError";
}

/** Another run has taken the inventory, so this one has stopped writing. */
export class LockLost extends Error {
  override readonly name: string = "LockLost";
}
