// Package crd holds the types that the generated API packages share.
//
// Its scalar types keep the exact spelling that the API server holds, so that
// reading an object and writing it back changes nothing:
//
//	crd.FromInt(8080)              // int-or-string
//	crd.QuantityOf("1024Mi")       // stays "1024Mi", not "1Gi"
//	crd.NewTime(time.Now())        // date-time
//	crd.MustParseJSON(`{"a": 2}`)  // free-form
//	crd.Null[string]()             // an explicit null
package crd
