//go:build linux

package main

import (
	"cmp"
	"image"
	"runtime"
	"slices"
	"unsafe"

	"github.com/temblor-engine/temblor/internal/render/specimen"
	gl "github.com/temblor-engine/temblor/internal/testenv/opengl"
	"github.com/temblor-engine/temblor/sdk/draw3d"
)

// pen passes a scene's calls to OpenGL, which does all the arithmetic. It sends
// only the state that the scene has changed, so a wrong default shows.
type pen struct {
	*gl.Library
	state, sent draw3d.State
	saved       []draw3d.State
	textures    map[*draw3d.Texture]*texture
}

// OpenGL keeps the sampling state in the texture.
type texture struct {
	name int
	sent draw3d.Unit
}

func newStage(l *gl.Library) *specimen.Stage {
	p := &pen{Library: l, textures: map[*draw3d.Texture]*texture{}}
	_, _ = draw3d.Render(specimen.Width, specimen.Height, func(c *draw3d.Context) { p.state, p.sent = c.State, c.State })
	fresh := p.state.Units[0]
	l.Call("glEnable", gl.Word(glBlend)) // in draw3d these two are off by being harmless
	l.Call("glEnable", gl.Word(glAlphaTest))
	return &specimen.Stage{
		Pen: p, State: &p.state, ModelView: stack{l, glModelView, 0}, Projection: stack{l, glProjection, 0},
		TextureMatrix: [...]specimen.Stack{stack{l, glTexture, 0}, stack{l, glTexture, 1}},
		NewTexture: func(picture *image.NRGBA) *draw3d.Texture {
			t, name := specimen.Texture(picture), len(p.textures)+1
			p.textures[t] = &texture{name, fresh}
			l.Call("glBindTexture", gl.Words(glTexture2D, name)...)
			l.Call("glTexImage2D", append(gl.Words(glTexture2D, 0, glRGBA, picture.Rect.Dx(), picture.Rect.Dy(), 0, glRGBA, glUnsignedByte), gl.Pointer(&picture.Pix[0]))...)
			l.Call("glGenerateMipmap", gl.Word(glTexture2D))
			return t
		},
	}
}

func primitive(p draw3d.Primitive) int {
	return [...]int{glPoints, glLines, glLineStrip, glLineLoop, glTriangles, glTriangleStrip, glTriangleFan, glQuads, glQuadStrip}[p]
}

func (p *pen) Begin(kind draw3d.Primitive) { p.send(); p.Call("glBegin", gl.Word(primitive(kind))) }
func (p *pen) End()                        { p.Call("glEnd") }
func (p *pen) Color(r, g, b, a float32)    { p.Call("glColor4f", gl.Each(gl.Float, r, g, b, a)...) }
func (p *pen) Normal(x, y, z float32)      { p.Call("glNormal3f", gl.Each(gl.Float, x, y, z)...) }
func (p *pen) Vertex(x, y, z float32)      { p.Call("glVertex3f", gl.Each(gl.Float, x, y, z)...) }

func (p *pen) UV(unit int, u, v float32) {
	p.Call("glMultiTexCoord2f", gl.Word(glTexture0+unit), gl.Float(u), gl.Float(v))
}

func (p *pen) DrawIndexed(kind draw3d.Primitive, vertices []draw3d.Vertex, indices []uint32) {
	p.send()
	v, stride := &vertices[0], int(unsafe.Sizeof(vertices[0]))
	array := func(which int, function string, first *float32, format ...int) {
		p.Call("glEnableClientState", gl.Word(which))
		p.Call(function, append(gl.Words(format...), gl.Word(glFloat), gl.Word(stride), gl.Pointer(first))...)
	}
	array(glVertexArray, "glVertexPointer", &v.Position[0], 3)
	array(glNormalArray, "glNormalPointer", &v.Normal[0])
	array(glColorArray, "glColorPointer", &v.Color[0], 4)
	for unit := range v.UV {
		p.Call("glClientActiveTexture", gl.Word(glTexture0+unit))
		array(glTextureCoordArray, "glTexCoordPointer", &v.UV[unit][0], 2)
	}
	p.Call("glDrawElements", append(gl.Words(primitive(kind), len(indices), glUnsignedInt), gl.Pointer(&indices[0]))...)
	runtime.KeepAlive(vertices)
}

func (p *pen) Clear(c draw3d.Color) {
	p.Call("glClearColor", gl.Each(gl.Float, c[:]...)...)
	p.clear(glColorBufferBit)
}

func (p *pen) ClearDepth() { p.clear(glDepthBufferBit) }

func (p *pen) clear(buffers int) {
	p.Call("glScissor", window(p.state.Viewport)...)
	p.enable(glScissorTest, true)
	p.Call("glClear", gl.Word(buffers))
	p.enable(glScissorTest, false)
}

func window(r image.Rectangle) []gl.Argument {
	return gl.Words(r.Min.X, specimen.Height-r.Max.Y, r.Dx(), r.Dy())
}

func (p *pen) SetLight(i int, l draw3d.Light) {
	set := func(name int, values ...float32) {
		p.Call("glLightfv", gl.Word(glLight0+i), gl.Word(name), gl.Pointer(&values[0]))
	}
	p.enable(glLight0+i, l.Enabled)
	set(glAmbient, l.Ambient[:]...)
	set(glDiffuse, l.Diffuse[:]...)
	set(glSpecular, l.Specular[:]...)
	set(glPosition, append(l.Position[:], choose[float32](l.Positional, 1, 0))...)
	set(glSpotDirection, l.SpotDirection[:]...)
	set(glSpotExponent, l.SpotExponent)
	set(glSpotCutoff, cmp.Or(l.SpotCutoff, 180))
	for n, term := range cmp.Or(l.Attenuation, draw3d.Vec3{0: 1}) {
		set(glConstantAttenuation+n, term)
	}
}

func (p *pen) PushState() {
	p.send()
	p.saved = append(p.saved, p.state)
	p.Call("glPushAttrib", gl.Word(glAllAttribBits&^glTextureBit))
}

// PopState leaves the textures to send, since OpenGL's stack restores only those that were bound.
func (p *pen) PopState() {
	p.Call("glPopAttrib")
	units := p.sent.Units
	p.state, p.saved = p.saved[len(p.saved)-1], p.saved[:len(p.saved)-1]
	p.sent, p.sent.Units = p.state, units
}

func (p *pen) enable(what int, on bool) { p.Call(choose(on, "glEnable", "glDisable"), gl.Word(what)) }

func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func (p *pen) send() {
	now, was := &p.state, &p.sent
	on := func(changed bool, function string, arguments ...gl.Argument) {
		if changed {
			p.Call(function, arguments...)
		}
	}
	toggle := func(what int, now, was bool) { on(now != was, choose(now, "glEnable", "glDisable"), gl.Word(what)) }
	color := func(now, was draw3d.Color, function string, names ...int) {
		on(now != was, function, append(gl.Words(names...), gl.Pointer(&now))...)
	}
	number := func(now, was float32, function string, names ...int) {
		on(now != was, function, append(gl.Words(names...), gl.Float(now))...)
	}

	on(now.Viewport != was.Viewport, "glViewport", window(now.Viewport)...)
	number(now.PointSize, was.PointSize, "glPointSize")
	number(now.LineWidth, was.LineWidth, "glLineWidth")
	on(now.Flat != was.Flat, "glShadeModel", gl.Word(choose(now.Flat, glFlat, glSmooth)))
	toggle(glCullFace, now.Cull != draw3d.CullNone, was.Cull != draw3d.CullNone)
	on(now.Cull != was.Cull, "glCullFace", gl.Word([...]int{glBack, glBack, glFront, glFrontAndBack}[now.Cull]))
	on(now.Clockwise != was.Clockwise, "glFrontFace", gl.Word(choose(now.Clockwise, glCW, glCCW)))

	l, oldL := &now.Lighting, &was.Lighting
	toggle(glLighting, l.Enabled, oldL.Enabled)
	toggle(glNormalize, l.Normalize, oldL.Normalize)
	color(l.Ambient, oldL.Ambient, "glLightModelfv", glModelAmbient)
	on(l.LocalViewer != oldL.LocalViewer, "glLightModeli", gl.Words(glLocalViewer, choose(l.LocalViewer, 1, 0))...)
	on(l.TwoSided != oldL.TwoSided, "glLightModeli", gl.Words(glTwoSide, choose(l.TwoSided, 1, 0))...)

	m, oldM := &now.Material, &was.Material
	color(m.Ambient, oldM.Ambient, "glMaterialfv", glFrontAndBack, glAmbient)
	color(m.Diffuse, oldM.Diffuse, "glMaterialfv", glFrontAndBack, glDiffuse)
	color(m.Specular, oldM.Specular, "glMaterialfv", glFrontAndBack, glSpecular)
	color(m.Emission, oldM.Emission, "glMaterialfv", glFrontAndBack, glEmission)
	number(m.Shininess, oldM.Shininess, "glMaterialf", glFrontAndBack, glShininess)
	follows := [...]int{glAmbientAndDiffuse, glAmbientAndDiffuse, glAmbient, glDiffuse, glSpecular, glEmission}[m.Follow]
	on(m.Follow != oldM.Follow, "glColorMaterial", gl.Words(glFrontAndBack, follows)...)
	toggle(glColorMaterial, m.Follow != draw3d.FollowNone, oldM.Follow != draw3d.FollowNone)

	f, oldF := &now.Fog, &was.Fog
	toggle(glFog, f.Mode != draw3d.FogNone, oldF.Mode != draw3d.FogNone)
	on(f.Mode != oldF.Mode, "glFogi", gl.Words(glFogMode, [...]int{glExp, glLinear, glExp, glExp2}[f.Mode])...)
	color(f.Color, oldF.Color, "glFogfv", glFogColor)
	number(f.Density, oldF.Density, "glFogf", glFogDensity)
	number(f.Start, oldF.Start, "glFogf", glFogStart)
	number(f.End, oldF.End, "glFogf", glFogEnd)

	d, oldD := &now.Depth, &was.Depth
	on(now.AlphaTest != was.AlphaTest, "glAlphaFunc", gl.Word(glNever+int(now.AlphaTest.Compare)), gl.Float(now.AlphaTest.Reference))
	toggle(glDepthTest, d.Test, oldD.Test)
	on(d.Compare != oldD.Compare, "glDepthFunc", gl.Word(glNever+int(d.Compare)))
	on(d.Write != oldD.Write, "glDepthMask", gl.Word(choose(d.Write, 1, 0)))
	on(d.Near != oldD.Near || d.Far != oldD.Far, "glDepthRange", gl.Each(gl.Double, d.Near, d.Far)...)
	factors := [...]int{glZero, glOne, glSrcColor, glSrcColor + 1, glDstColor, glDstColor + 1, glSrcAlpha, glSrcAlpha + 1}
	on(now.Blend != was.Blend, "glBlendFunc", gl.Words(factors[now.Blend.Source], factors[now.Blend.Destination])...)

	for i := range now.Units {
		u, oldU := &now.Units[i], &was.Units[i]
		p.Call("glActiveTexture", gl.Word(glTexture0+i))
		p.enable(glTexture2D, u.Texture != nil)
		mode := [...]int{glModulate, glReplace, glDecal, glBlend, glAdd}[u.Combine]
		on(u.Combine != oldU.Combine, "glTexEnvi", gl.Words(glTextureEnv, glEnvMode, mode)...)
		color(u.Color, oldU.Color, "glTexEnvfv", glTextureEnv, glEnvColor)
		if t := p.textures[u.Texture]; t != nil {
			p.Call("glBindTexture", gl.Words(glTexture2D, t.name)...)
			parameter := func(changed bool, name, value int) {
				on(changed, "glTexParameteri", gl.Words(glTexture2D, name, value)...)
			}
			minify := [...]int{glNearest, glNearestMipmapNearest, glNearestMipmapLinear}[u.Mipmaps] + int(u.Minify)
			parameter(u.Magnify != t.sent.Magnify, glMagFilter, glNearest+int(u.Magnify))
			parameter(u.Minify != t.sent.Minify || u.Mipmaps != t.sent.Mipmaps, glMinFilter, minify)
			parameter(u.ClampU != t.sent.ClampU, glWrapS, choose(u.ClampU, glClampToEdge, glRepeat))
			parameter(u.ClampV != t.sent.ClampV, glWrapT, choose(u.ClampV, glClampToEdge, glRepeat))
			t.sent = *u
		}
	}
	p.sent = p.state
}

// stack is one of OpenGL's matrix stacks.
type stack struct {
	gl         *gl.Library
	mode, unit int
}

func (s stack) call(function string, arguments ...gl.Argument) {
	s.gl.Call("glActiveTexture", gl.Word(glTexture0+s.unit))
	s.gl.Call("glMatrixMode", gl.Word(s.mode))
	s.gl.Call(function, arguments...)
}

func (s stack) Push()                     { s.call("glPushMatrix") }
func (s stack) Pop()                      { s.call("glPopMatrix") }
func (s stack) Load(m draw3d.Matrix)      { s.call("glLoadMatrixd", gl.Pointer(&m)) }
func (s stack) Multiply(m draw3d.Matrix)  { s.call("glMultMatrixd", gl.Pointer(&m)) }
func (s stack) Translate(x, y, z float32) { s.call("glTranslatef", gl.Each(gl.Float, x, y, z)...) }
func (s stack) Scale(x, y, z float32)     { s.call("glScalef", gl.Each(gl.Float, x, y, z)...) }
func (s stack) Rotate(angle, x, y, z float32) {
	s.call("glRotatef", gl.Each(gl.Float, angle, x, y, z)...)
}
func (s stack) Ortho(l, r, b, t, n, f float32) {
	s.call("glOrtho", gl.Each(gl.Double, l, r, b, t, n, f)...)
}

func (s stack) Frustum(l, r, b, t, n, f float32) {
	s.call("glFrustum", gl.Each(gl.Double, l, r, b, t, n, f)...)
}

func (s stack) Perspective(fovY, aspect, near, far float32) {
	s.call("gluPerspective", gl.Each(gl.Double, fovY, aspect, near, far)...)
}

func (s stack) LookAt(eye, centre, up draw3d.Vec3) {
	s.call("gluLookAt", gl.Each(gl.Double, slices.Concat(eye[:], centre[:], up[:])...)...)
}

// picture has OpenGL draw a scene.
func picture(l *gl.Library, scene specimen.Scene) (drawn *image.RGBA, err error) {
	err = l.InContext(specimen.Width, specimen.Height, func() {
		l.Call("glClear", gl.Word(glColorBufferBit|glDepthBufferBit))
		scene.Draw(newStage(l))
		drawn = l.Read(specimen.Width, specimen.Height)
	})
	return drawn, err
}
