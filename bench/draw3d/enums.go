//go:build linux

package main

// OpenGL's numbers. Where they run in sequence, only the first is here.
const (
	glDepthBufferBit, glColorBufferBit, glAllAttribBits = 0x100, 0x4000, 0xfffff
	glTextureBit                                        = 0x40000
	glUnsignedByte, glUnsignedInt, glFloat, glRGBA      = 0x1401, 0x1405, 0x1406, 0x1908

	glPoints, glLines, glLineLoop, glLineStrip                        = 0, 1, 2, 3
	glTriangles, glTriangleStrip, glTriangleFan, glQuads, glQuadStrip = 4, 5, 6, 7, 8

	glModelView, glProjection, glTexture                            = 0x1700, 0x1701, 0x1702
	glVertexArray, glNormalArray, glColorArray, glTextureCoordArray = 0x8074, 0x8075, 0x8076, 0x8078

	glCullFace, glLighting, glColorMaterial, glFog, glDepthTest = 0xb44, 0xb50, 0xb57, 0xb60, 0xb71
	glNormalize, glAlphaTest, glBlend, glScissorTest            = 0xba1, 0xbc0, 0xbe2, 0xc11

	glFront, glBack, glFrontAndBack, glCW, glCCW, glFlat, glSmooth = 0x404, 0x405, 0x408, 0x900, 0x901, 0x1d00, 0x1d01

	glNever                                      = 0x200
	glZero, glOne                                = 0, 1
	glSrcColor, glSrcAlpha, glDstColor           = 0x300, 0x302, 0x306 // each followed by one less it
	glFogDensity, glFogStart, glFogEnd           = 0xb62, 0xb63, 0xb64
	glFogMode, glFogColor, glExp, glExp2         = 0xb65, 0xb66, 0x800, 0x801
	glLocalViewer, glTwoSide, glModelAmbient     = 0xb51, 0xb52, 0xb53
	glLight0, glAmbient, glDiffuse, glSpecular   = 0x4000, 0x1200, 0x1201, 0x1202
	glPosition, glSpotDirection, glSpotExponent  = 0x1203, 0x1204, 0x1205
	glSpotCutoff, glConstantAttenuation          = 0x1206, 0x1207
	glEmission, glShininess, glAmbientAndDiffuse = 0x1600, 0x1601, 0x1602

	glTexture0, glTexture2D, glTextureEnv, glEnvMode, glEnvColor = 0x84c0, 0xde1, 0x2300, 0x2200, 0x2201
	glModulate, glDecal, glReplace, glAdd                        = 0x2100, 0x2101, 0x1e01, 0x104
	glNearest, glLinear, glNearestMipmapNearest                  = 0x2600, 0x2601, 0x2700
	glNearestMipmapLinear, glRepeat, glClampToEdge               = 0x2702, 0x2901, 0x812f
	glMagFilter, glMinFilter, glWrapS, glWrapT                   = 0x2800, 0x2801, 0x2802, 0x2803
)
