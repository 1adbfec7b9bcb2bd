// Package ownership works out what an apply would do to a stored object, before it is sent.
//
// The API server records in an object's managedFields which manager wrote which
// field, and a server-side apply goes by those records. It gets most writes right,
// but not all: it turns an object that it empties into null, it removes a list item
// together with what others wrote inside it, and it knows nothing of one program
// having several managers.
//
// So [Writer.Plan] merges the configuration into the stored object itself. It finds
// the conflicts, and whether the server's merge would give the same result. Where it
// would not, the client writes the planned result instead. Either way, one request
// changes the object.
package ownership
