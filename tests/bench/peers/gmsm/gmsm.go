// The rows of emmansun/gmsm, built as a C shared object.
package main

// #include "bench.h"
import "C"

import (
	"crypto/rand"
	"math/big"
	"unsafe"

	"github.com/emmansun/gmsm/ecdh"
	"github.com/emmansun/gmsm/sm2"
	hash "github.com/emmansun/gmsm/sm3"
)

var (
	curve       = sm2.P256()
	signingKey  *sm2.PrivateKey
	batchKeys   [C.BENCH_ITEMS]*sm2.PrivateKey
	exchangeKey *ecdh.PrivateKey
)

func view(array []C.uint8_t) []byte {
	return unsafe.Slice((*byte)(&array[0]), len(array))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func output(d *C.bench_data, bytes []byte) {
	d.out_len = C.size_t(copy(view(d.out[:]), bytes))
}

func outputPoint(d *C.bench_data, x, y *big.Int) {
	d.out[0] = 4
	x.FillBytes(view(d.out[1:33]))
	y.FillBytes(view(d.out[33:65]))
	d.out_len = 65
}

func multiply(point, scalar []C.uint8_t) (x, y *big.Int) {
	x, y = new(big.Int).SetBytes(view(point[1:33])), new(big.Int).SetBytes(view(point[33:]))
	return curve.ScalarMult(x, y, view(scalar))
}

func key(d *C.bench_data) *sm2.PrivateKey {
	if d.first != 0 {
		signingKey = must(sm2.NewPrivateKey(view(d.private_key[:])))
	}
	return signingKey
}

//export sm2_mult
func sm2_mult(d *C.bench_data) {
	x, y := multiply(d.point[:], d.scalar[:])
	outputPoint(d, x, y)
}

//export sm2_base_mult
func sm2_base_mult(d *C.bench_data) {
	x, y := curve.ScalarBaseMult(view(d.scalar[:]))
	outputPoint(d, x, y)
}

// gmsm has no call for two arbitrary points.
//
//export sm2_double_mult
func sm2_double_mult(d *C.bench_data) {
	x1, y1 := multiply(d.point[:], d.scalar[:])
	x2, y2 := multiply(d.point2[:], d.scalar2[:])
	x, y := curve.Add(x1, y1, x2, y2)
	outputPoint(d, x, y)
}

//export sm2_sign
func sm2_sign(d *C.bench_data) {
	output(d, must(sm2.SignASN1(rand.Reader, key(d), view(d.signature.digest[:]), nil)))
}

//export sm2_sign_message
func sm2_sign_message(d *C.bench_data) {
	output(d, must(sm2.SignASN1(rand.Reader, key(d), view(d.scalar[:]), sm2.DefaultSM2SignerOpts)))
}

//export sm2_verify
func sm2_verify(d *C.bench_data) {
	s := d.signature
	d.out_len = 0
	if sm2.VerifyASN1(&key(d).PublicKey, view(s.digest[:]), view(s.der[:s.der_len])) {
		output(d, []byte{1})
	}
}

// The loop is in Go, so that a batch crosses from C only once.
func oneByOne(d *C.bench_data, item func(i int, key *sm2.PrivateKey) []byte) {
	d.out_len = 0
	for i := range batchKeys {
		if d.first != 0 {
			batchKeys[i] = must(sm2.NewPrivateKey(view(d.batch_scalars[i][:])))
		}
		d.out_len += C.size_t(copy(view(d.out[d.out_len:]), item(i, batchKeys[i])))
	}
}

//export sm2_mult_batch
func sm2_mult_batch(d *C.bench_data) {
	var buffer [32]byte
	oneByOne(d, func(i int, _ *sm2.PrivateKey) []byte {
		x, _ := multiply(d.batch_points[i][:], d.batch_scalars[i][:])
		return x.FillBytes(buffer[:])
	})
}

//export sm2_sign_batch
func sm2_sign_batch(d *C.bench_data) {
	oneByOne(d, func(i int, key *sm2.PrivateKey) []byte {
		return must(sm2.SignASN1(rand.Reader, key, view(d.batch_messages[i][:]), sm2.DefaultSM2SignerOpts))
	})
}

//export sm2_verify_batch
func sm2_verify_batch(d *C.bench_data) {
	valid := []byte{1}
	oneByOne(d, func(i int, key *sm2.PrivateKey) []byte {
		s := &d.signatures[i]
		if sm2.VerifyASN1WithSM2(&key.PublicKey, nil, view(d.batch_messages[i][:]), view(s.der[:s.der_len])) {
			return valid
		}
		return nil
	})
}

//export sm2_exchange
func sm2_exchange(d *C.bench_data) {
	if d.first != 0 {
		exchangeKey = must(ecdh.P256().NewPrivateKey(view(d.private_key[:])))
	}
	ephemeral := must(ecdh.P256().NewPrivateKey(view(d.scalar[:])))
	peer := must(ecdh.P256().NewPublicKey(view(d.point[:])))
	peerEphemeral := must(ecdh.P256().NewPublicKey(view(d.point2[:])))
	shared := must(exchangeKey.SM2MQV(ephemeral, peer, peerEphemeral))
	output(d, must(shared.SM2SharedKey(false, C.BENCH_KEY_BYTES, exchangeKey.PublicKey(), peer, nil, nil)))
}

//export sm3
func sm3(d *C.bench_data) {
	digest := hash.Sum(view(d.message[:]))
	output(d, digest[:])
}

func main() {}
